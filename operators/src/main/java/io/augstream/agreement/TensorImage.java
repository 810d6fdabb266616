package io.augstream.agreement;

import io.augstream.image.Bytes;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.sample.DType;
import io.augstream.sample.Outcome;
import io.augstream.sample.Output;
import io.augstream.sample.Tensor;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An image tensor turned back into a picture.
 *
 * @param strays how many elements were not finite, or stood for no level from 0 to 255
 */
public record TensorImage(RgbImage picture, int strays) {
  private static final Pattern IMAGE = Pattern.compile("image(?:\\.(\\d+))?");

  /** Which view this tensor is the image of; empty for a target. */
  public static OptionalInt view(Tensor tensor) {
    Matcher name = IMAGE.matcher(tensor.name());
    if (!name.matches()) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(name.group(1) == null ? 0 : Integer.parseInt(name.group(1)));
  }

  /** Those that are images, in the order of their views. */
  public static List<Tensor> images(List<Tensor> tensors) {
    return tensors.stream()
        .filter(tensor -> view(tensor).isPresent())
        .sorted(Comparator.comparingInt(tensor -> view(tensor).orElseThrow()))
        .toList();
  }

  /** The picture of one of an outcome's views. */
  public static RgbImage ofView(Outcome.Augmented outcome, int view, Output output) {
    String name = outcome.drawn().size() == 1 ? "image" : "image." + view;
    return of(outcome.tensor(name), output).picture();
  }

  public static TensorImage of(Tensor image, Output output) {
    Size size = size(image, output);
    int pixels = (int) size.pixels();
    boolean planar = output.layout() == Output.Layout.CHW;
    Bytes data = image.data();
    FloatBuffer floats = data.buffer().order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    byte[] levels = new byte[3 * pixels];
    int strays = 0;
    for (int channel = 0; channel < 3; channel++) {
      double zero = output.level(channel, 0);
      double unit = output.level(channel, 1) - zero;
      for (int pixel = 0; pixel < pixels; pixel++) {
        int index = planar ? channel * pixels + pixel : 3 * pixel + channel;
        if (image.type() == DType.UINT8) {
          levels[3 * pixel + channel] = data.array()[data.offset() + index];
          continue;
        }
        double element = image.type() == DType.FLOAT32 ? floats.get(index) : image.get(index);
        double level = zero + unit * element;
        if (!(level >= -Tolerances.RANGE && level <= 255 + Tolerances.RANGE)) {
          strays++;
        }
        levels[3 * pixel + channel] = (byte) Math.max(0, Math.min(255, (int) (level + 0.5)));
      }
    }
    return new TensorImage(new RgbImage(size, levels), strays);
  }

  /** Whether this tensor has the shape of an image in this layout. */
  public static boolean fits(Tensor image, Output output) {
    return image.shape().size() == 3
        && image.elements() > 0
        && image.shape().equals(output.shape(size(image, output)));
  }

  private static Size size(Tensor image, Output output) {
    int height = output.layout() == Output.Layout.CHW ? 1 : 0;
    return new Size(image.shape().get(height + 1), image.shape().get(height));
  }
}
