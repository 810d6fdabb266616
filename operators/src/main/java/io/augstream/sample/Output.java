package io.augstream.sample;

import static java.util.Collections.nCopies;

import io.augstream.image.Labeled;
import io.augstream.image.PixelFormat;
import io.augstream.image.Size;
import java.util.List;

/**
 * The form of the image tensor. Floats are {@code (level / 255 - mean) / std}; bytes are left as
 * they are, and carry mean and std as metadata.
 *
 * @param mean one for each channel, as is {@code std}
 */
public record Output(
    PixelFormat pixelFormat, DType type, Layout layout, List<Double> mean, List<Double> std) {
  /** The bytes of an {@code RgbImage}. */
  public static final Output RGB =
      new Output(PixelFormat.RGB8, DType.UINT8, Layout.HWC, nCopies(3, 0.0), nCopies(3, 1.0));

  /** The order of channels, height and width. */
  public enum Layout implements Labeled {
    CHW,
    HWC
  }

  public List<Integer> shape(Size size) {
    return layout == Layout.CHW
        ? List.of(pixelFormat.channels(), size.height(), size.width())
        : List.of(size.height(), size.width(), pixelFormat.channels());
  }

  public long bytes(Size size) {
    return pixelFormat.channels() * size.pixels() * type.bytes();
  }

  /** A float element is {@code level * gain + offset}. */
  public float gain(int channel) {
    return (float) (1 / (255 * std.get(channel)));
  }

  public float offset(int channel) {
    return (float) (-mean.get(channel) / std.get(channel));
  }

  /** The level, 0 to 255, that an element of this channel stands for. */
  public double level(int channel, double element) {
    return type == DType.UINT8 ? element : (element - offset(channel)) / gain(channel);
  }
}
