package io.augstream.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.image.PixelFormat;
import io.augstream.sample.DType;
import io.augstream.sample.Output;
import io.augstream.targets.TargetRules;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipelinesTest {
  private static final String CLEAN =
      """
      steps:
        - random_resized_crop: {size: 224, scale: [0.1, 1]}
        - random_horizontal_flip
      """;

  @TempDir Path folder;

  @Test
  void defaultsAreFilledIn() {
    Pipeline pipeline = Pipelines.parse("mine", "steps: [random_invert]");
    assertThat(pipeline.seed()).isZero();
    assertThat(pipeline.reorder()).isFalse();
    assertThat(pipeline.views()).containsExactly(new Pipeline.View(0, 0, List.of()));
    assertThat(pipeline.targets()).isEqualTo(TargetRules.DEFAULT);
    assertThat(pipeline.output())
        .isEqualTo(
            new Output(
                PixelFormat.RGB8,
                DType.UINT8,
                Output.Layout.CHW,
                Output.RGB.mean(),
                Output.RGB.std()));
    assertThat(pipeline.resolved())
        .startsWith("{\"seed\":0,\"reorder\":\"none\",\"steps\":[{\"random_invert\":{\"p\":0.5}}]")
        .contains("\"mask_fill\":255", "\"layout\":\"chw\"");
  }

  @Test
  void everySectionIsReadAndSurvivesResolving() {
    Pipeline first =
        Pipelines.parse(
            "mine",
            """
            seed: -9007199254740993
            reorder: pointwise
            steps: []
            targets:
              {mask_fill: 7, mask_map: {26: 13, 7: 0}, flip_pairs: [[1, 2]], min_box_visibility: 0.1,
               min_box_side: 2, max_box_aspect: 100, boxes_from_masks: true}
            output: {dtype: bfloat16, layout: hwc, mean: 0.5, std: [0.1, 0.2, 3e-4]}
            """);
    Pipeline again = Pipelines.parse("mine", first.resolved());
    assertThat(again).isEqualTo(first);
    assertThat(again.seed()).isEqualTo(-9007199254740993L);
    assertThat(again.reorder()).isTrue();
    assertThat(again.targets())
        .isEqualTo(
            new TargetRules(7, Map.of(7, 0, 26, 13), List.of(List.of(1, 2)), 0.1, 2, 100, true));
    assertThat(again.output())
        .isEqualTo(
            new Output(
                PixelFormat.RGB8,
                DType.BFLOAT16,
                Output.Layout.HWC,
                List.of(0.5, 0.5, 0.5),
                List.of(0.1, 0.2, 3e-4)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFsteps:\r\n- random_resized_crop: {size: 224, scale: [0.1, 1]}\r\n- random_horizontal_flip\r\n",
        "# é\n\n---\nsteps:\n- random_resized_crop:\n    scale: [1e-1, 1.0]  # area\n    size: 224.0\n- random_horizontal_flip:\n...\n",
        "{\n\t\"steps\": [\n\t\t{\"random_resized_crop\": {\"size\":224,\t\"scale\": [0.1, 1]}},\n\t\t\"random_horizontal_flip\"\n\t]\n}",
        "steps:\n- random_resized_crop:\t{size: 224, scale: [.1, +1.]}\t\n- random_horizontal_flip\t# note\n\t\n",
        "steps:\n-\u00A0random_resized_crop:\u00A0{size:\u00A0224, scale: [0.1, 1]}\n- random_horizontal_flip",
        "views: 1\noutput:\nsteps: [{random_resized_crop: {<<: {size: 9, scale: [0.1, 1]}, size: 224}}, {random_horizontal_flip: {p: 0.5}}]"
      })
  void theWayAFileIsTypedDoesNotMatter(String text) throws IOException {
    Pipeline typed = Pipelines.load(Files.writeString(folder.resolve("a.b.yml"), text).toString());
    assertThat(typed.name()).isEqualTo("a.b");
    assertThat(typed.digest()).isEqualTo(Pipelines.parse("clean", CLEAN).digest());
  }

  @Test
  void anyChangeOfMeaningChangesTheDigest() {
    assertThat(
            Stream.of(CLEAN, CLEAN + "seed: 1", CLEAN + "views: 2", CLEAN.replace("0.1", "0.2"))
                .map(text -> Pipelines.parse("same", text).digest()))
        .doesNotHaveDuplicates();
  }

  @Test
  void aCountOfViewsDrawsAfreshAndAListShares() {
    assertThat(Pipelines.parse("f", "{steps: [], views: 3}").views())
        .extracting(Pipeline.View::sharedDraw)
        .containsExactly(0, 1, 2);
    List<Pipeline.View> listed =
        Pipelines.parse("f", "{steps: [], views: [{count: 2, steps: [grayscale]}, {}]}").views();
    assertThat(listed).extracting(Pipeline.View::sharedDraw).containsExactly(0, 0, 0);
    assertThat(listed).extracting(view -> view.steps().size()).containsExactly(1, 1, 0);
  }

  @Test
  void outputsMultiplyViewsEvenFromWithinAStep() {
    String text = "{views: 2, steps: [{random_apply: {transforms: [{five_crop: {size: 4}}]}}]}";
    assertThat(Pipelines.parse("f", text).views())
        .extracting(view -> 10 * view.sharedDraw() + view.output())
        .containsExactly(0, 1, 2, 3, 4, 10, 11, 12, 13, 14);
  }

  @Test
  void whatIsNotAPipelineFileIsNamed() throws IOException {
    Path wide = Files.writeString(folder.resolve("w.yaml"), CLEAN, StandardCharsets.UTF_16);
    Path huge = Files.writeString(folder.resolve("h.yaml"), CLEAN + "#".repeat(1 << 20));
    Map.of(
            "imagenet_train",
            "did you mean 'imagenet-train'?",
            folder.toString(),
            "neither a pipeline file nor a preset",
            wide.toString(),
            "save it as UTF-8",
            huge.toString(),
            "at most 1 MiB")
        .forEach(
            (name, message) ->
                assertThatThrownBy(() -> Pipelines.load(name))
                    .isInstanceOf(PipelineException.class)
                    .hasMessageContaining(message));
  }
}
