package io.augstream.steps.color;

import io.augstream.image.Size;
import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.Convolution;
import io.augstream.primitive.HsvShift;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Pointwise;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.ToneCurve;
import io.augstream.step.Draw;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** torchvision's color operations on bytes, as primitives. */
public final class Colors {
  public static final ColorMatrix GRAY = ColorMatrix.withGrey(0, 1, ColorMatrix.TRUNCATE);
  public static final ColorMatrix INVERT = ColorMatrix.linear(-1, 255);
  public static final Measure AUTOCONTRAST = new Autocontrast();
  public static final Measure EQUALIZE = new Equalize();

  /** torchvision truncates gray before it blends, which takes half a level off on average. */
  private static final double GRAY_LOSS = 0.5;

  private static final List<ToneCurve> POSTERIZED =
      IntStream.rangeClosed(0, 8)
          .mapToObj(bits -> ToneCurve.of(v -> v & (0xFF00 >> bits)))
          .toList();
  private static final AtomicReferenceArray<ToneCurve> SOLARIZED = new AtomicReferenceArray<>(257);
  private static final List<ColorMatrix> REORDERED =
      Stream.of("021", "102", "120", "201", "210").map(Colors::channels).toList();

  private Colors() {}

  public static ColorMatrix brightness(double factor) {
    return ColorMatrix.linear(factor, ColorMatrix.TRUNCATE);
  }

  /** Blends with the image's mean gray. */
  public static Measure contrast(double factor) {
    return new Contrast(factor);
  }

  /** Blends each pixel with its own gray. */
  public static ColorMatrix saturation(double factor) {
    return factor == 0
        ? GRAY
        : ColorMatrix.withGrey(factor, 1 - factor, ColorMatrix.TRUNCATE - (1 - factor) * GRAY_LOSS);
  }

  public static HsvShift hue(double turn) {
    return HsvShift.hue(turn);
  }

  /** Keeps the highest 0 to 8 bits. */
  public static List<Primitive> posterize(int bits) {
    return bits == 8 ? List.of() : List.of(POSTERIZED.get(bits));
  }

  /** Inverts the levels from {@code threshold} up. */
  public static List<Primitive> solarize(double threshold) {
    int first = (int) Math.max(0, Math.ceil(threshold));
    if (first > 255) {
      return List.of();
    }
    return List.of(
        SOLARIZED.updateAndGet(
            first, known -> known != null ? known : ToneCurve.of(v -> v >= first ? 255 - v : v)));
  }

  /** Blends with a smoothed copy, leaving the outermost pixels alone. */
  public static List<Primitive> sharpness(double factor, Size canvas) {
    if (factor == 1 || canvas.width() <= 2 || canvas.height() <= 2) {
      return List.of();
    }
    float[] weights = new float[9];
    Arrays.fill(weights, (float) ((1 - factor) / 13));
    weights[4] = (float) (factor + 5 * (1 - factor) / 13);
    return List.of(new Convolution(3, weights, true));
  }

  /** One of the six orders of the channels, each as likely. */
  public static List<Primitive> shuffledChannels(Draw draw) {
    int order = draw.nextInt(REORDERED.size() + 1);
    return order == REORDERED.size() ? List.of() : List.of(REORDERED.get(order));
  }

  private static ColorMatrix channels(String order) {
    float[] entries = new float[12];
    for (int row = 0; row < 3; row++) {
      entries[4 * row + order.charAt(row) - '0'] = 1;
    }
    return new ColorMatrix(entries);
  }

  private record Contrast(double factor) implements Measure.OfMeans {
    @Override
    public Pointwise decide(double red, double green, double blue) {
      double gray = Math.max(0, LUMA_RED * red + LUMA_GREEN * green + LUMA_BLUE * blue - GRAY_LOSS);
      return ColorMatrix.linear(factor, (1 - factor) * gray + ColorMatrix.TRUNCATE);
    }
  }

  /** Stretches each channel so that its darkest level becomes 0 and its brightest 255. */
  private record Autocontrast() implements Measure.OfHistogram {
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

  /**
   * Flattens each channel's histogram, with the whole-number arithmetic of Pillow and torchvision.
   */
  private record Equalize() implements Measure.OfHistogram {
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
}
