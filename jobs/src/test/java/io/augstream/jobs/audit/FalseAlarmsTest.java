package io.augstream.jobs.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.Engines;
import io.augstream.benchmarks.input.Scenes;
import io.augstream.benchmarks.method.AgreementCheck;
import io.augstream.benchmarks.method.AgreementTally;
import io.augstream.codec.ImageFiles;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Limits;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The two sound engines pass the gate, on pictures that bring out their honest differences. */
class FalseAlarmsTest {
  private static final List<Sample> SAMPLES =
      IntStream.range(0, 8).mapToObj(FalseAlarmsTest::sample).toList();

  /** Most scenes get a thin frame, white or black, as many photographs have. */
  private static Sample sample(int seed) {
    int width = 403;
    RgbImage scene =
        ImageFiles.decode(Bytes.of(Scenes.jpeg(seed, new Size(width, 321 + seed))), Limits.DEFAULT);
    Rect inside = scene.size().bounds().grown(-(seed % 4), -(seed % 4));
    for (int i = 0; i < scene.pixels().length; i++) {
      if (!inside.contains(new Rect(i / 3 % width, i / 3 / width, 1, 1))) {
        scene.pixels()[i] = (byte) (seed < 4 ? 255 : 0);
      }
    }
    return Sample.of("s" + seed, EncodedImage.of(ImageFiles.jpeg(scene, 90)));
  }

  private static List<String> failures(Pipeline pipeline, int epochs) {
    List<Request> batches =
        IntStream.range(0, epochs).mapToObj(epoch -> new Request(SAMPLES, 0, epoch)).toList();
    AgreementTally gate =
        AgreementCheck.run(
            pipeline, "fused", () -> Engines.create("fused"), Limits.DEFAULT, batches);
    assertThat(gate.compared()).isGreaterThanOrEqualTo((long) epochs * SAMPLES.size());
    return gate.failures();
  }

  @Test
  void aSmallTrainingRecipePasses() {
    String recipe =
        """
        steps:
          - random_resized_crop: {size: 64}
          - random_horizontal_flip
          - color_jitter: {brightness: 0.4, contrast: 0.4, saturation: 0.4, hue: 0.1}
          - trivial_augment_wide
          - random_erasing
        """;
    assertThat(failures(Pipelines.parse("small", recipe), 100)).isEmpty();
  }

  @Test
  void equalizingFewPixelsPasses() {
    String recipe = "steps: [random_resized_crop: {size: 16}, random_equalize: {p: 1}]";
    assertThat(failures(Pipelines.parse("equalized", recipe), 20)).isEmpty();
  }

  @Test
  void randomPipelinesPass() {
    for (int seed = 0; seed < 120; seed++) {
      assertThat(failures(RandomPipelines.of(seed), 1)).as(RandomPipelines.text(seed)).isEmpty();
    }
  }
}
