package io.augstream.engine.fused;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.codec.Photos;
import io.augstream.engine.Rendering;
import io.augstream.engine.Source;
import io.augstream.engine.opencv.Definitions;
import io.augstream.engine.opencv.Geometries;
import io.augstream.engine.opencv.NativeEngine;
import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.Geometry;
import io.augstream.primitive.Patch;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import io.augstream.sample.DType;
import io.augstream.sample.Halves;
import io.augstream.sample.Output;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FusedEngineTest {
  private final FusedEngine fused = new FusedEngine();

  @AfterEach
  void closeEngine() {
    fused.close();
  }

  private static IntSummaryStatistics errors(RgbImage actual, RgbImage expected) {
    assertThat(actual.size()).isEqualTo(expected.size());
    byte[] a = actual.pixels();
    byte[] b = expected.pixels();
    return IntStream.range(0, a.length)
        .map(i -> Math.abs((a[i] & 0xFF) - (b[i] & 0xFF)))
        .summaryStatistics();
  }

  private RgbImage oneByOne(RgbImage source, List<? extends Primitive> chain) {
    RgbImage image = source;
    for (Primitive primitive : chain) {
      image = Chains.run(fused, image, List.of(primitive));
    }
    return image;
  }

  @Test
  void chainsOfCropsPadsFlipsAndTurnsAreExact() {
    Random random = new Random(1);
    for (int i = 0; i < 400; i++) {
      RgbImage source = Photos.of(random.nextInt(1, 80), random.nextInt(1, 80), i);
      RgbImage expected = source;
      List<Warp> chain = new ArrayList<>();
      while (chain.size() <= i % 3) {
        chain.add(Geometries.wholePixels(random, expected.size(), Geometries.border(random)));
        expected = Definitions.moved(expected, chain.get(chain.size() - 1));
      }
      assertThat(Chains.run(fused, source, chain).pixels())
          .as("%s on %s", chain, source.size())
          .isEqualTo(expected.pixels());
    }
  }

  @ParameterizedTest
  @EnumSource(Sampling.class)
  void geometryFollowsItsDefinition(Sampling sampling) {
    Random random = new Random(2);
    for (int i = 0; i < 80; i++) {
      RgbImage source = Photos.of(random.nextInt(1, 150), random.nextInt(1, 150), i);
      Border border = Geometries.border(random);
      Geometry geometry =
          switch (i % 4) {
            case 0 ->
                new Warp(
                    Matrix.affine(
                        random.nextDouble(0.4, 2), 0, 3.3, 0, random.nextDouble(0.4, 2), -2.6),
                    Geometries.size(random),
                    sampling,
                    border);
            case 1 -> new Resize(Geometries.size(random), sampling, random.nextBoolean());
            default -> Geometries.any(random, source.size(), sampling, border);
          };
      IntSummaryStatistics errors =
          errors(Chains.run(fused, source, List.of(geometry)), Definitions.moved(source, geometry));
      assertThat(errors.getAverage()).as("%s on %s", geometry, source.size()).isLessThan(0.45);
      if (sampling != Sampling.NEAREST) {
        // A separable cubic clips its overshoot between its two passes, as torchvision's does.
        int peak = sampling == Sampling.BICUBIC ? 8 : 3;
        assertThat(errors.getMax())
            .as("%s on %s", geometry, source.size())
            .isLessThanOrEqualTo(peak);
      }
    }
  }

  @Test
  void everyOtherPrimitiveAgreesWithTheNativeEngine() {
    Random random = new Random(3);
    try (NativeEngine second = new NativeEngine()) {
      for (int i = 0; i < 240; i++) {
        RgbImage source =
            Photos.of(random.nextInt(1, i % 10 == 0 ? 700 : 70), random.nextInt(1, 70), i);
        List<Primitive> one = List.of(Chains.inPlace(random, source.size()));
        assertThat(errors(Chains.run(fused, source, one), Chains.run(second, source, one)).getMax())
            .as("%s on %s", one, source.size())
            .isLessThanOrEqualTo(2);
      }
    }
  }

  @Test
  void fusingChangesNothingWhereNoWarpsMeet() {
    Random random = new Random(4);
    for (int i = 0; i < 150; i++) {
      RgbImage source = Photos.of(random.nextInt(1, 90), random.nextInt(1, 90), i);
      Size size = Geometries.size(random);
      List<Primitive> chain =
          List.of(
              Chains.inPlace(random, source.size()),
              new Resize(size, Chains.pick(random, Sampling.values())),
              Chains.inPlace(random, size),
              Chains.inPlace(random, size),
              Geometries.wholePixels(random, size, Geometries.border(random)));
      assertThat(Chains.run(fused, source, chain).pixels())
          .as("%s", chain)
          .isEqualTo(oneByOne(source, chain).pixels());
    }
  }

  @Test
  void fusedWarpsShowWhatTheyWouldOneByOne() {
    Random random = new Random(5);
    for (int i = 0; i < 100; i++) {
      RgbImage source = Photos.of(new Size(random.nextInt(40, 120), random.nextInt(40, 120)), i, 0);
      List<Primitive> chain = new ArrayList<>();
      for (int step = 0; step < 3; step++) {
        Border border =
            random.nextInt(4) == 0
                ? Geometries.border(random)
                : Border.constant(Rgb.grey(60 * step + 60));
        chain.add(
            Geometries.any(
                random, Primitive.sizeAfter(source.size(), chain), Sampling.BILINEAR, border));
      }
      assertThat(errors(Chains.run(fused, source, chain), oneByOne(source, chain)).getAverage())
          .as("%s", chain)
          .isLessThan(2);
    }
  }

  @Test
  void whatAWarpPushesOffTheCanvasStaysGone() {
    Size size = new Size(40, 40);
    RgbImage white = Chains.run(fused, RgbImage.black(size), List.of(ColorMatrix.linear(0, 255)));
    RgbImage result =
        Chains.run(
            fused,
            white,
            List.of(
                new Warp(
                    Matrix.translation(20.5, 0),
                    size,
                    Sampling.BILINEAR,
                    Border.constant(Rgb.grey(10))),
                new Warp(
                    Matrix.translation(-10.5, 0),
                    size,
                    Sampling.BILINEAR,
                    Border.constant(Rgb.grey(90)))));
    assertThat(List.of(result.at(5, 20, 0), result.at(20, 20, 0), result.at(35, 20, 0)))
        .containsExactly(10, 255, 90);
  }

  @Test
  void aWindowOfTheResultIsThatPartOfTheWhole() {
    Random random = new Random(6);
    for (int i = 0; i < 300; i++) {
      RgbImage source = Photos.of(random.nextInt(1, 90), random.nextInt(1, 90), i);
      List<Primitive> chain = Chains.any(random, source.size());
      RgbImage whole = Chains.run(fused, source, chain);
      int x = random.nextInt(whole.size().width());
      int y = random.nextInt(whole.size().height());
      Warp crop =
          Warp.crop(
              new Rect(
                  x, y, whole.size().width() - x, 1 + random.nextInt(whole.size().height() - y)));
      chain.add(crop);
      // A warp's points are floats that count from the window's edge, so a few round the other way.
      assertThat(
              errors(Chains.run(fused, source, chain), Definitions.moved(whole, crop)).getAverage())
          .as("%s", chain)
          .isLessThan(0.1);
    }
  }

  @Test
  void extremeGeometryKeepsAFlatColour() {
    Random random = new Random(8);
    Rgb colour = new Rgb(200, 30, 90); // the borders' fill too
    int[] sides = {1, 2, 3, 17, 600, 9000};
    for (int i = 0; i < 400; i++) {
      Size size = new Size(sides[random.nextInt(6)], sides[random.nextInt(4)]);
      size = random.nextBoolean() ? size : size.transposed();
      RgbImage source =
          Chains.run(fused, RgbImage.black(size), List.of(new Patch(size.bounds(), colour, null)));
      List<Primitive> chain = new ArrayList<>();
      while (chain.size() < 3) {
        Size canvas = new Size(sides[random.nextInt(4)], sides[random.nextInt(4)]);
        Sampling sampling = Chains.pick(random, Sampling.values());
        double far = Math.pow(10, random.nextInt(12));
        double tilt = random.nextInt(3) == 0 ? random.nextGaussian() : 0;
        Matrix matrix =
            Matrix.scaling(Math.pow(10, random.nextInt(-5, 6)), Math.pow(10, random.nextInt(-5, 6)))
                .then(Matrix.rotation(random.nextBoolean() ? 0 : random.nextDouble(360)))
                .then(new Matrix(1, 0, far, 0, 1, -far / 3, 0, 0, 1))
                .then(new Matrix(1, 0, 0, 0, 1, 0, tilt / far, -tilt / far, 1));
        chain.add(
            switch (random.nextInt(4)) {
              case 0 -> new Resize(canvas, sampling, random.nextBoolean());
              case 1 ->
                  new Warp(
                      Matrix.translation(far, -far), canvas, sampling, Geometries.border(random));
              default -> new Warp(matrix, canvas, sampling, Geometries.border(random));
            });
      }
      RgbImage result = Chains.run(fused, source, chain);
      RgbImage flat =
          Chains.run(fused, result, List.of(new Patch(result.size().bounds(), colour, null)));
      assertThat(result.pixels()).as("%s on %s", chain, size).isEqualTo(flat.pixels());
    }
  }

  @Test
  void nothingOfEarlierImagesShows() {
    Random random = new Random(7);
    for (int i = 0; i < 200; i++) {
      RgbImage source = Photos.of(random.nextInt(1, 90), random.nextInt(1, 90), i);
      List<Primitive> chain = Chains.any(random, source.size());
      try (FusedEngine fresh = new FusedEngine()) {
        assertThat(Chains.run(fused, source, chain).pixels())
            .as("%s", chain)
            .isEqualTo(Chains.run(fresh, source, chain).pixels());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"UINT8", "FLOAT32", "FLOAT16", "BFLOAT16"})
  void writesEachTypeExactlyAndNothingBeyond(DType type) {
    for (int width = 1; width < 70; width += 3) {
      RgbImage source = Photos.of(new Size(width, 11), width, 120);
      Output.Layout layout = width % 2 == 0 ? Output.Layout.CHW : Output.Layout.HWC;
      // Green lands among float16's subnormals, and blue past its largest value.
      Output output = new Output(type, layout, List.of(0.485, 0.5, 0.0), List.of(0.229, 3e3, 1e-5));
      int length = (int) output.bytes(source.size());
      byte[] written = new byte[length + 200];
      Arrays.fill(written, (byte) 77);
      fused.render(
          Source.of(source), List.of(new Rendering(List.of(), List.of(), output, written)));

      ByteBuffer expected = ByteBuffer.allocate(written.length).order(ByteOrder.LITTLE_ENDIAN);
      int pixels = (int) source.size().pixels();
      for (int i = 0; i < 3 * pixels; i++) {
        int channel = layout == Output.Layout.HWC ? i % 3 : i / pixels;
        byte level = source.pixels()[layout == Output.Layout.HWC ? i : 3 * (i % pixels) + channel];
        float value = Math.fma(level & 0xFF, output.gain(channel), output.offset(channel));
        switch (type) {
          case UINT8 -> expected.put(level);
          case FLOAT32 -> expected.putFloat(value);
          default ->
              expected.putShort(
                  type == DType.FLOAT16 ? Halves.toFloat16(value) : Halves.toBfloat16(value));
        }
      }
      byte[] bytes = new byte[written.length];
      Arrays.fill(bytes, (byte) 77);
      expected.get(0, bytes, 0, length);
      assertThat(written).as("%s, %d wide", layout, width).isEqualTo(bytes);
    }
  }
}
