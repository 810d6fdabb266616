package io.augstream.benchmarks.input;

import io.augstream.codec.ImageFiles;
import io.augstream.image.EncodedImage;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.sample.Annotations;
import io.augstream.sample.Sample;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Generated pictures with a photograph's texture and file size, for runs with no images at hand.
 */
public final class Scenes {
  private static final int QUALITY = 97;
  private static final List<Size> SIZES =
      List.of(
          new Size(500, 375),
          new Size(500, 333),
          new Size(375, 500),
          new Size(500, 375),
          new Size(640, 480));

  private Scenes() {}

  public static RgbImage picture(long seed, Size size) {
    return new Landscape(seed, size).paint();
  }

  public static byte[] jpeg(long seed, Size size) {
    return ImageFiles.jpeg(picture(seed, size), QUALITY);
  }

  /** Always the same JPEGs, of ImageNet's commonest sizes, labeled by their season's palette. */
  public static List<Sample> samples(int count) {
    return IntStream.range(0, count).parallel().mapToObj(Scenes::sample).toList();
  }

  private static Sample sample(int number) {
    byte[] file = jpeg(number, SIZES.get(number % SIZES.size()));
    return Sample.of(String.format(Locale.ROOT, "scene-%04d.jpg", number), EncodedImage.of(file))
        .with(Annotations.ofLabel(Landscape.kind(number)));
  }
}
