package io.augstream.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PresetsTest {
  private static final JsonSchema SCHEMA =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(PipelineSchema.json());

  @Test
  void everyFileOfTheFolderIsAPreset() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("../pipelines"))) {
      assertThat(files.map(file -> file.getFileName().toString()).filter(n -> n.endsWith(".yaml")))
          .containsExactlyInAnyOrderElementsOf(
              Pipelines.presets().stream().map(name -> name + ".yaml").toList());
    }
  }

  @ParameterizedTest
  @MethodSource("io.augstream.pipeline.Pipelines#presets")
  void aPresetResolvesToItselfAndFitsTheSchema(String name) {
    Pipeline preset = Pipelines.load(name);
    assertThat(preset.name()).isEqualTo(name);
    assertThat(Pipelines.load("../pipelines/" + name + ".yaml").digest())
        .isEqualTo(preset.digest());
    assertThat(Pipelines.parse("other", preset.resolved()).resolved()).isEqualTo(preset.resolved());
    assertThat(SCHEMA.validate(preset.resolved(), InputFormat.JSON)).isEmpty();
  }

  @Test
  void theSchemaTakesShortForms() {
    String file = "steps:\n- grayscale\n- random_invert:\n- resize: {size: 9}\nviews: [{count: 2}]";
    assertThat(SCHEMA.validate(file, InputFormat.YAML)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "seed: 1",
        "steps: [center_crop]",
        "steps: [no_such_step]",
        "steps: [{random_invert: {p: 2}}]",
        "steps: [{compose: {transforms: [{pad: {padding: 1, fil: 0}}]}}]",
        "{steps: [], output: {dtype: int8}}"
      })
  void theSchemaRefusesWhatTheReaderDoes(String file) {
    assertThat(SCHEMA.validate(file, InputFormat.YAML)).isNotEmpty();
    assertThatThrownBy(() -> Pipelines.parse("f", file)).isInstanceOf(PipelineException.class);
  }
}
