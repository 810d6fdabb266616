package io.augstream.steps.color;

import io.augstream.primitive.Measure;
import io.augstream.primitive.Pointwise;
import io.augstream.primitive.ToneCurve;

/**
 * Flattens each channel's histogram, with the whole-number arithmetic of Pillow and torchvision.
 */
record Equalize() implements Measure.OfHistogram {
  @Override
  public Pointwise decide(int[] counts) {
    byte[] table = new byte[768];
    for (int start = 0; start < table.length; start += 256) {
      long total = 0;
      int brightest = 0;
      for (int level = 0; level < 256; level++) {
        total += counts[start + level];
        brightest = counts[start + level] > 0 ? counts[start + level] : brightest;
      }
      long step = (total - brightest) / 255;
      long below = step / 2;
      for (int level = 0; level < 256; level++) {
        table[start + level] = (byte) (step == 0 ? level : Math.min(255, below / step));
        below += counts[start + level];
      }
    }
    return new ToneCurve(table);
  }
}
