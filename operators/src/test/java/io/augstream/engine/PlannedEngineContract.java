package io.augstream.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.codec.ImageSource;
import io.augstream.codec.Photos;
import io.augstream.engine.opencv.NativeEngine;
import io.augstream.image.Matrix;
import io.augstream.image.PixelFormat;
import io.augstream.image.Rgb;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What engines that run the planner's passes must do besides. */
public abstract class PlannedEngineContract extends EngineContract {
  private RgbImage oneByOne(RgbImage source, List<? extends Primitive> chain) {
    RgbImage image = source;
    for (Primitive primitive : chain) {
      image = Chains.run(engine, image, List.of(primitive));
    }
    return image;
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
          errors(
              Chains.run(engine, source, List.of(geometry)), Definitions.moved(source, geometry));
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
        assertThat(
                errors(Chains.run(engine, source, one), Chains.run(second, source, one)).getMax())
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
              new Resize(size, Geometries.oneOf(random, Sampling.values())),
              Chains.inPlace(random, size),
              Chains.inPlace(random, size),
              Geometries.wholePixels(random, size, Geometries.border(random)));
      assertThat(Chains.run(engine, source, chain).pixels())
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
      assertThat(errors(Chains.run(engine, source, chain), oneByOne(source, chain)).getAverage())
          .as("%s", chain)
          .isLessThan(2);
    }
  }

  @Test
  void extremeGeometryKeepsAFlatColor() {
    Random random = new Random(8);
    Rgb color = new Rgb(200, 30, 90); // the borders' fill too
    for (int i = 0; i < 400; i++) {
      Size size = Geometries.extremeSize(random);
      RgbImage source =
          Chains.run(engine, RgbImage.black(size), List.of(new Patch(size.bounds(), color, null)));
      List<Primitive> chain = Geometries.extreme(random);
      RgbImage result = Chains.run(engine, source, chain);
      RgbImage flat =
          Chains.run(engine, result, List.of(new Patch(result.size().bounds(), color, null)));
      assertThat(result.pixels()).as("%s on %s", chain, size).isEqualTo(flat.pixels());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"UINT8", "FLOAT32", "FLOAT16", "BFLOAT16"})
  void writesEachTypeExactlyAndNothingBeyond(DType type) {
    for (int width = 1; width < 70; width += 3) {
      RgbImage source = Photos.of(new Size(width, 11), width, 120);
      Output.Layout layout = width % 2 == 0 ? Output.Layout.CHW : Output.Layout.HWC;
      // Green lands among float16's subnormals, and blue past its largest value.
      Output output =
          new Output(
              PixelFormat.RGB8, type, layout, List.of(0.485, 0.5, 0.0), List.of(0.229, 3e3, 1e-5));
      int length = (int) output.bytes(source.size());
      byte[] written = new byte[length + 200];
      Arrays.fill(written, (byte) 77);
      engine.render(
          ImageSource.of(source),
          List.of(new Rendering(List.of(), List.of(), output, ByteBuffer.wrap(written))));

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
