package io.augstream.codec;

import io.augstream.image.Orientation;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded pictures with the gradients, edges and grain of a photograph. */
public final class Photos {
  private Photos() {}

  public static RgbImage of(int width, int height, long seed) {
    return of(new Size(width, height), seed, 12);
  }

  /** Every pixel is within {@code grain} levels of a few slow waves. */
  public static RgbImage of(Size size, long seed, int grain) {
    Random random = new Random(seed);
    RgbImage image = RgbImage.black(size);
    for (int channel = 0; channel < 3; channel++) {
      double across = random.nextDouble(0.05, 0.25);
      double down = random.nextDouble(0.05, 0.25);
      double phase = random.nextDouble(6);
      for (int i = 0; i < size.pixels(); i++) {
        int y = i / size.width();
        double wave = Math.sin(across * (i % size.width()) + phase) + Math.cos(down * y + phase);
        int level = (int) (128 + 60 * wave) + random.nextInt(-grain, grain + 1);
        image.pixels()[3 * i + channel] = (byte) Math.max(0, Math.min(255, level));
      }
    }
    return image;
  }

  /** A picture from its levels, three to a pixel. */
  public static RgbImage ofLevels(int width, int... levels) {
    RgbImage image = RgbImage.black(new Size(width, levels.length / 3 / width));
    for (int i = 0; i < levels.length; i++) {
      image.pixels()[i] = (byte) levels[i];
    }
    return image;
  }

  public static int[] levels(RgbImage image) {
    return IntStream.range(0, image.pixels().length).map(i -> image.pixels()[i] & 0xFF).toArray();
  }

  /** The picture as a viewer shows it under this orientation, worked out pixel by pixel. */
  public static RgbImage turned(RgbImage stored, Orientation orientation) {
    RgbImage upright = RgbImage.black(orientation.upright(stored.size()));
    int w = stored.size().width();
    int h = stored.size().height();
    for (int y = 0; y < h; y++) {
      for (int x = 0; x < w; x++) {
        int to =
            switch (orientation) {
              case UPRIGHT -> y * w + x;
              case MIRRORED -> y * w + w - 1 - x;
              case UPSIDE_DOWN -> (h - 1 - y) * w + w - 1 - x;
              case FLIPPED -> (h - 1 - y) * w + x;
              case TRANSPOSED -> x * h + y;
              case TURN_RIGHT -> x * h + h - 1 - y;
              case TRANSVERSE -> (w - 1 - x) * h + h - 1 - y;
              case TURN_LEFT -> (w - 1 - x) * h + y;
            };
        System.arraycopy(stored.pixels(), 3 * (y * w + x), upright.pixels(), 3 * to, 3);
      }
    }
    return upright;
  }
}
