package io.augstream.steps.color;

import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Pointwise;

/** Stretches each channel so that its darkest level becomes 0 and its brightest 255. */
record Autocontrast() implements Measure.OfHistogram {
  @Override
  public Pointwise decide(int[] counts) {
    double[] gains = {1, 1, 1};
    double[] offsets = new double[3];
    for (int channel = 0; channel < 3; channel++) {
      int low = 0;
      int high = 255;
      while (low < high && counts[256 * channel + low] == 0) {
        low++;
      }
      while (low < high && counts[256 * channel + high] == 0) {
        high--;
      }
      if (low < high) {
        gains[channel] = 255.0 / (high - low);
        offsets[channel] = ColorMatrix.TRUNCATE - low * gains[channel];
      }
    }
    return ColorMatrix.perChannel(gains, offsets);
  }
}
