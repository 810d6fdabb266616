package io.augstream.engine;

import io.augstream.codec.ImageSource;
import io.augstream.codec.Photos;
import io.augstream.image.Orientation;
import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Blur;
import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.Convolution;
import io.augstream.primitive.HsvShift;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Noise;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Patch;
import io.augstream.primitive.Pointwise;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.ToneCurve;
import io.augstream.primitive.Warp;
import io.augstream.sample.Output;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Seeded chains of every kind of primitive, and a way to run them. */
public final class Chains {
  public static final List<RgbImage> PARTNERS = List.of(Photos.of(50, 40, 99));

  private Chains() {}

  private record Stretch(double gain) implements Measure.OfMeans {
    @Override
    public Pointwise decide(double red, double green, double blue) {
      return ColorMatrix.linear(gain, (1 - gain) * (red + 2 * green + blue) / 4);
    }
  }

  private record CountedShift() implements Measure.OfHistogram {
    @Override
    public Pointwise decide(int[] counts) {
      return ColorMatrix.linear(1, Math.floorMod(Arrays.hashCode(counts), 40));
    }
  }

  public static RgbImage run(Engine engine, RgbImage source, List<? extends Primitive> primitives) {
    RgbImage result = RgbImage.black(Primitive.sizeAfter(source.size(), List.copyOf(primitives)));
    engine.render(
        ImageSource.of(source),
        List.of(
            new Rendering(
                List.copyOf(primitives), PARTNERS, Output.RGB, ByteBuffer.wrap(result.pixels()))));
    return result;
  }

  public static List<Primitive> any(Random random, Size input) {
    List<Primitive> chain = new ArrayList<>();
    for (int i = random.nextInt(1, 6); i > 0; i--) {
      Size size = Primitive.sizeAfter(input, chain);
      Sampling sampling = Geometries.oneOf(random, Sampling.values());
      chain.add(
          random.nextBoolean()
              ? Geometries.any(random, size, sampling, Geometries.border(random))
              : inPlace(random, size));
    }
    return chain;
  }

  /** A primitive that moves no pixel. */
  public static Primitive inPlace(Random random, Size size) {
    Rect area =
        new Rect(
            random.nextInt(-9, 40),
            random.nextInt(-9, 40),
            random.nextInt(1, 60),
            random.nextInt(1, 60));
    float gain = random.nextFloat(0.2f, 1.8f);
    return switch (random.nextInt(12)) {
      case 0 -> ColorMatrix.linear(gain, random.nextInt(-40, 40));
      case 1 -> ColorMatrix.withGrey(gain, 1 - gain, 0);
      case 2 -> ToneCurve.perChannel((channel, level) -> level * level / (200 + 50 * channel));
      case 3 -> HsvShift.hue(random.nextDouble(-1.5, 1.5));
      case 4 -> new HsvShift(0.1f, gain, 0.05f, 2 - gain, -0.05f);
      case 5 -> new Stretch(gain);
      case 6 -> new CountedShift();
      case 7 ->
          new Blur(new float[] {0.1f, 0.2f, 0.4f, 0.25f, 0.05f}, new float[] {0.5f, 0.3f, 0.2f});
      case 8 ->
          new Convolution(
              3, new float[] {0, -0.5f, 0, -0.2f, 2, 0, 0, -0.4f, 0.1f}, random.nextBoolean());
      case 9 -> new Patch(area, new Rgb(1, 2, 3), null);
      case 10 -> new Noise(random.nextInt(), area, 3, 10, 20, 30, random.nextBoolean());
      default ->
          new Paste(
              List.of(
                  new Paste.Layer(
                      0,
                      List.of(ColorMatrix.linear(-1, 255)),
                      area.x(),
                      area.y(),
                      random.nextBoolean() ? 1 : 0.3f),
                  new Paste.Layer(
                      Paste.Layer.SELF,
                      List.of(Warp.turn(Orientation.MIRRORED, size)),
                      0,
                      0,
                      0.25f)));
    };
  }
}
