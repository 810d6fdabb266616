package io.augstream.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.agreement.Agreement;
import io.augstream.codec.ImageFiles;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Annotations;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The classification and self-supervised presets, from JPEG files to tensors. */
class PresetsRunTest {
  private static final List<Sample> RECORD =
      IntStream.range(0, 3)
          .mapToObj(
              i ->
                  Sample.of(
                          "s" + i,
                          EncodedImage.of(
                              ImageFiles.jpeg(Pictures.scene(new Size(300 + 20 * i, 260), i), 90)))
                      .with(Annotations.ofLabel(i)))
          .toList();

  @ParameterizedTest
  @CsvSource({
    "imagenet-train, 224, false",
    "imagenet-eval, 224, false",
    "imagenet-v2, 176, true",
    "deit, 224, true",
    "simclr, 224 224, false",
    "dino, 224 224 96 96 96 96 96 96 96 96, false"
  })
  void aPresetMakesItsViewsAlikeOnBothEngines(String name, String sides, boolean mixes) {
    Trial trial = Trial.of(Pipelines.load(name).resolved());
    List<Outcome> fused = trial.run("fused", RECORD, 0);
    List<Outcome> reference = trial.run("native", RECORD, 0);
    for (int i = 0; i < RECORD.size(); i++) {
      List<Tensor> tensors = Trial.delivered(fused.get(i)).tensors();
      assertThat(
              tensors.stream()
                  .filter(tensor -> tensor.name().startsWith("image"))
                  .map(Tensor::shape))
          .isEqualTo(
              Stream.of(sides.split(" "))
                  .map(Integer::valueOf)
                  .map(side -> List.of(3, side, side))
                  .toList());
      assertThat(tensors.stream().anyMatch(tensor -> tensor.name().equals("mixed_weights")))
          .isEqualTo(mixes);
      assertThat(Agreement.of(fused.get(i), reference.get(i), trial.pipeline().output()).reason())
          .isEmpty();
    }
  }
}
