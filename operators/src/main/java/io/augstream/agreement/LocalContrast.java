package io.augstream.agreement;

import io.augstream.image.RgbImage;
import java.util.Arrays;

/** The local gradient of a picture, as the range of levels around each pixel. */
final class LocalContrast {
  private LocalContrast() {}

  /** For each pixel, the widest range that a channel has within {@code radius} pixels. */
  static byte[] of(RgbImage picture, int radius) {
    int stride = 3 * picture.size().width();
    int height = picture.size().height();
    byte[] pixels = picture.pixels();
    byte[] contrast = new byte[pixels.length / 3];
    int[] low = new int[stride];
    int[] high = new int[stride];
    for (int y = 0; y < height; y++) {
      Arrays.fill(low, 255);
      Arrays.fill(high, 0);
      for (int row = Math.max(0, y - radius); row <= Math.min(height - 1, y + radius); row++) {
        widen(low, high, pixels, row * stride);
      }
      across(low, high, radius, contrast, y * (stride / 3));
    }
    return contrast;
  }

  private static void widen(int[] low, int[] high, byte[] pixels, int start) {
    for (int i = 0; i < low.length; i++) {
      int level = pixels[start + i] & 0xFF;
      low[i] = Math.min(low[i], level);
      high[i] = Math.max(high[i], level);
    }
  }

  private static void across(int[] low, int[] high, int radius, byte[] contrast, int start) {
    int width = low.length / 3;
    for (int x = 0; x < width; x++) {
      int from = 3 * Math.max(0, x - radius);
      int to = 3 * Math.min(width, x + radius + 1);
      int widest = 0;
      for (int channel = 0; channel < 3; channel++) {
        int least = 255;
        int most = 0;
        for (int i = from + channel; i < to; i += 3) {
          least = Math.min(least, low[i]);
          most = Math.max(most, high[i]);
        }
        widest = Math.max(widest, most - least);
      }
      contrast[start + x] = (byte) widest;
    }
  }
}
