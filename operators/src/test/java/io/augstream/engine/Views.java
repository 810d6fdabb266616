package io.augstream.engine;

import io.augstream.image.Matrix;
import io.augstream.image.PixelFormat;
import io.augstream.image.Rgb;
import io.augstream.image.Size;
import io.augstream.primitive.Blur;
import io.augstream.primitive.Border;
import io.augstream.primitive.Filter;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import io.augstream.sample.DType;
import io.augstream.sample.Output;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded views that between them reach every path of the planned engines. */
public final class Views {
  private static final DType[] TYPES = {DType.UINT8, DType.FLOAT32, DType.FLOAT16, DType.BFLOAT16};

  private Views() {}

  /** Any type and layout. */
  public static Output output(Random random) {
    return new Output(
        PixelFormat.RGB8,
        Geometries.oneOf(random, TYPES),
        Geometries.oneOf(random, Output.Layout.values()),
        List.of(0.485, 0.456, 0.406),
        List.of(0.229, 0.224, 0.225));
  }

  /** A view with room for its tensor, whose pastes show {@link Chains#PARTNERS}. */
  public static Rendering of(Size source, List<Primitive> chain, Output output) {
    byte[] tensor = new byte[(int) output.bytes(Primitive.sizeAfter(source, chain))];
    return new Rendering(chain, Chains.PARTNERS, output, ByteBuffer.wrap(tensor));
  }

  /** Common primitives, with rare ones between them. */
  public static Rendering any(Random random, Size source) {
    List<Primitive> chain = Chains.any(random, source);
    if (random.nextBoolean()) {
      chain.addAll(rare(random, Primitive.sizeAfter(source, chain)));
      chain.addAll(Chains.any(random, Primitive.sizeAfter(source, chain)));
    }
    return of(source, chain, output(random));
  }

  private static List<Primitive> rare(Random random, Size size) {
    Sampling sampling = Geometries.oneOf(random, Sampling.values());
    Border border = Geometries.border(random);
    return switch (random.nextInt(8)) {
      case 0 -> List.of(new Blur(bell(random), bell(random)));
      case 1 -> List.of(new Resize(Geometries.size(random), sampling, false));
      case 2 -> {
        Matrix scaling = Matrix.affine(random.nextDouble(0.4, 2), 0, 3.3, 0, 1.2, -2.6);
        yield List.of(new Warp(scaling, Geometries.size(random), sampling, border));
      }
      case 3 -> {
        Size ribbon = new Size(random.nextInt(500, 1200), 5);
        Matrix stretch = Matrix.rotation(20).then(Matrix.scaling(15, 0.2));
        yield List.of(new Warp(stretch, ribbon, sampling, border));
      }
      case 4 -> {
        Filter[] filters = {new Filter.Median(3), new Filter.Clahe(2, 3, 2), new Filter.Jpeg(60)};
        yield List.of(Geometries.oneOf(random, filters));
      }
      case 5 ->
          List.of(
              new Paste(
                  List.of(
                      new Paste.Layer(Paste.Layer.SELF, Chains.any(random, size), -3, 4, 0.6f),
                      new Paste.Layer(
                          0, Chains.any(random, Chains.PARTNERS.get(0).size()), 9, -5, 0.4f))));
      case 6 ->
          List.of(new Resize(new Size(random.nextInt(1, 6), random.nextInt(1, 200)), sampling));
      default -> {
        List<Primitive> warps = new ArrayList<>();
        while (warps.size() < 4) {
          Border fill = Border.constant(Rgb.grey(50 * warps.size()));
          warps.add(Geometries.slanted(random, Primitive.sizeAfter(size, warps), sampling, fill));
        }
        yield warps;
      }
    };
  }

  /** A Gaussian whose outer weights may round to nothing. */
  private static float[] bell(Random random) {
    int reach = random.nextInt(12);
    double sigma = random.nextDouble(0.1, 4);
    double[] heights =
        IntStream.rangeClosed(-reach, reach)
            .mapToDouble(x -> Math.exp(-0.5 * x * x / sigma / sigma))
            .toArray();
    double total = Arrays.stream(heights).sum();
    float[] weights = new float[heights.length];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = (float) (heights[i] / total);
    }
    return weights;
  }
}
