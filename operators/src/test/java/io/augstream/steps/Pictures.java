package io.augstream.steps;

import io.augstream.image.Bytes;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** Inputs for the steps' tests. */
public final class Pictures {
  private Pictures() {}

  /** A level for each channel of each pixel. */
  @FunctionalInterface
  public interface Shader {
    int level(int x, int y, int channel);
  }

  public static RgbImage of(Size size, Shader shader) {
    RgbImage image = RgbImage.black(size);
    for (int i = 0; i < image.pixels().length; i++) {
      image.pixels()[i] = (byte) shader.level(i / 3 % size.width(), i / 3 / size.width(), i % 3);
    }
    return image;
  }

  /** One row of pixels: red, green and blue for each in turn. */
  public static RgbImage row(int... levels) {
    return of(new Size(levels.length / 3, 1), (x, y, channel) -> levels[3 * x + channel]);
  }

  /** A gray picture written as rows of levels, such as {@code 1 2 / 3 4}. */
  public static RgbImage gray(String rows) {
    String[][] cells =
        Stream.of(rows.split(" / ")).map(row -> row.split(" ")).toArray(String[][]::new);
    return of(
        new Size(cells[0].length, cells.length), (x, y, channel) -> Integer.parseInt(cells[y][x]));
  }

  /** The green channel, written as {@link #gray} reads it. */
  public static String text(RgbImage image) {
    return IntStream.range(0, image.size().height())
        .mapToObj(
            y ->
                IntStream.range(0, image.size().width())
                    .mapToObj(x -> String.valueOf(image.at(x, y, 1)))
                    .collect(Collectors.joining(" ")))
        .collect(Collectors.joining(" / "));
  }

  /** Waves of color, a disc with a hard edge, and grain, as a photograph has them. */
  public static RgbImage scene(Size size, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] r = random.doubles(9).toArray();
    return of(
        size,
        (x, y, channel) -> {
          double wave = Math.sin((0.05 + 0.2 * r[channel]) * x + 6 * r[6 + channel]);
          double swell = Math.cos((0.05 + 0.2 * r[3 + channel]) * y);
          boolean disc = Math.hypot(x - 0.4 * size.width(), y - 0.6 * size.height()) < 12;
          return (int) (100 + 50 * wave + 40 * swell + (disc ? 50 : 0) + random.nextInt(-6, 7));
        });
  }

  /** A mask as a PNG, with the id at each (x, y). */
  public static Bytes mask(Size size, IntBinaryOperator id) {
    BufferedImage mask =
        new BufferedImage(size.width(), size.height(), BufferedImage.TYPE_BYTE_GRAY);
    for (int y = 0; y < size.height(); y++) {
      for (int x = 0; x < size.width(); x++) {
        mask.getRaster().setSample(x, y, 0, id.applyAsInt(x, y));
      }
    }
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    try {
      ImageIO.write(mask, "png", png);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Bytes.of(png.toByteArray());
  }
}
