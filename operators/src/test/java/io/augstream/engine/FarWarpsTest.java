package io.augstream.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.augstream.Augmenter;
import io.augstream.Engines;
import io.augstream.agreement.TensorImage;
import io.augstream.codec.Photos;
import io.augstream.image.Matrix;
import io.augstream.image.Rgb;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.primitive.Border;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Geometry;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sampling at coordinates beyond OpenCV's 16 bits and a float's 24, on both CPU engines. */
class FarWarpsTest {
  private static final List<RgbImage> SOURCES =
      List.of(
          Photos.of(61, 43, 1),
          Photos.of(new Size(32_765, 3), 4, 5),
          Photos.of(new Size(3, 70_000), 4, 5));

  @ParameterizedTest
  @ValueSource(strings = {"native", "fused"})
  void aPictureMirroredAThousandTimesKeepsItsMeanLevel(String name) {
    RgbImage ramp = Definitions.picture(new Size(317, 251), (x, y, c) -> (x + y) * 0.4);
    Pipeline pipeline =
        Pipelines.parse("tiny", "steps: [affine: {scale: 0.001, border_mode: reflect, p: 1}]");
    try (Augmenter augmenter = new Augmenter(pipeline, Engines.create(name), Limits.DEFAULT)) {
      Outcome made = augmenter.replay(List.of(Sample.of("ramp", ramp)), 0, 0, 0);
      RgbImage result = TensorImage.ofView((Outcome.Augmented) made, 0, pipeline.output());
      assertThat(meanLevel(result)).isCloseTo(meanLevel(ramp), within(2.0));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"native", "fused"})
  void everyBorderAndSamplingFollowsItsDefinition(String name) {
    Random random = new Random(8);
    try (Engine engine = Engines.create(name)) {
      for (Border.Mode mode : Border.Mode.values()) {
        Border border = new Border(mode, new Rgb(9, 99, 199), 0);
        for (RgbImage source : SOURCES) {
          for (Geometry geometry : farOff(random, border)) {
            RgbImage made = Chains.run(engine, source, List.of(geometry));
            assertThat(
                    EngineContract.errors(made, Definitions.moved(source, geometry)).getAverage())
                .as("%s on %s", geometry, source.size())
                .isLessThan(0.7);
          }
        }
      }
    }
  }

  private static List<Geometry> farOff(Random random, Border border) {
    float[] shifts = {-40_000.3f, -40_010, -40_005, -40_001};
    List<Geometry> all = new ArrayList<>();
    all.add(new Displace(2, 2, shifts, shifts, Sampling.BILINEAR, border));
    for (Sampling sampling : Sampling.values()) {
      double tiny = Math.pow(10, random.nextDouble(-5.9, -3));
      double far = Math.rint(Math.pow(10, random.nextDouble(4.5, 9)));
      far *= random.nextBoolean() ? 1 : -1;
      for (Matrix matrix :
          List.of(
              Matrix.scaling(tiny, tiny).then(Matrix.translation(24.1, 10.2)),
              Matrix.scaling(tiny, 1.1).then(Matrix.rotation(random.nextDouble(360))),
              Matrix.translation(far + 0.3, 0.4),
              Matrix.translation(far, 1),
              Matrix.translation(0.3, far).then(Matrix.scaling(1.313, -0.917)),
              new Matrix(tiny, 0, 3, 0, tiny, 4, tiny / 50, 0, 1))) {
        all.add(new Warp(matrix, new Size(48, 20), sampling, border));
      }
    }
    return all;
  }

  private static double meanLevel(RgbImage picture) {
    return Arrays.stream(Photos.levels(picture)).average().orElseThrow();
  }
}
