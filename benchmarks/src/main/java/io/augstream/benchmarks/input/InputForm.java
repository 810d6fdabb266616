package io.augstream.benchmarks.input;

import io.augstream.Engines;
import io.augstream.codec.ImageFiles;
import io.augstream.codec.ImageSource;
import io.augstream.codec.jpeg.SeekIndex;
import io.augstream.engine.Engine;
import io.augstream.engine.Rendering;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.sample.Annotations;
import io.augstream.sample.Limits;
import io.augstream.sample.Output;
import io.augstream.sample.Sample;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the images are handed to the timed call. They are brought into this form beforehand.
 *
 * @param side the square that they are resized to, losing their targets; null to leave them be
 * @param seekIndex whether encoded images come with one
 */
public record InputForm(boolean decoded, @Nullable Integer side, boolean seekIndex) {
  /** Resized forms take only the first images, since these are all of one size. */
  public static final int RESIZED_IMAGES = 32;

  private static final int QUALITY = 92;

  public static InputForm encoded(boolean seekIndex) {
    return new InputForm(false, null, seekIndex);
  }

  public static InputForm decodedAt(int side) {
    return new InputForm(true, side, false);
  }

  public InputForm resized(int newSide) {
    return new InputForm(decoded, newSide, seekIndex);
  }

  /** Brings encoded samples into this form. */
  public List<Sample> prepare(List<Sample> samples, Limits limits) {
    List<Sample> sized = side == null ? samples : resize(samples, new Size(side, side), limits);
    return decoded ? sized : sized.stream().map(this::encode).toList();
  }

  /** Such as "decoded, 256 x 256". */
  public String describe() {
    return (decoded ? "decoded" : "encoded, seek index " + (seekIndex ? "on" : "off"))
        + (side == null ? "" : ", " + new Size(side, side));
  }

  private Sample encode(Sample sample) {
    Bytes file =
        sample.picture() instanceof RgbImage image
            ? Bytes.of(ImageFiles.jpeg(image, QUALITY))
            : ((EncodedImage) sample.picture()).bytes();
    Bytes index = seekIndex ? SeekIndex.build(file).map(Bytes::of).orElse(null) : null;
    return sample.with(new EncodedImage(file, index));
  }

  private static List<Sample> resize(List<Sample> samples, Size size, Limits limits) {
    List<Sample> resized = new ArrayList<>();
    List<Primitive> stretch = List.of(new Resize(size, Sampling.BICUBIC));
    try (Engine engine = Engines.create("native")) {
      for (Sample sample : samples.subList(0, Math.min(RESIZED_IMAGES, samples.size()))) {
        RgbImage image = RgbImage.black(size);
        engine.render(
            ImageSource.open(sample.picture(), limits),
            List.of(
                new Rendering(stretch, List.of(), Output.RGB, ByteBuffer.wrap(image.pixels()))));
        Long label = sample.annotations().label();
        resized.add(
            sample.with(image).with(label == null ? Annotations.NONE : Annotations.ofLabel(label)));
      }
    }
    return resized;
  }
}
