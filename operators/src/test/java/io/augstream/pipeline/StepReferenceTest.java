package io.augstream.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.step.StepCatalog;
import java.util.List;
import org.junit.jupiter.api.Test;

class StepReferenceTest {
  @Test
  void aStepShowsEachParameterWithItsKindAndDefault() {
    assertThat(StepReference.text("random_posterize"))
        .isEqualTo(
            """
            random_posterize
              Keeps only the highest bits of each level.
              bits  How many to keep. Takes a whole number from 0 to 8. Required.
              p     The chance that it runs. Takes a number from 0 to 1. Default: 0.5.
            """);
  }

  @Test
  void everyStepIsListedWithinATerminalsWidth() {
    for (String text : List.of(StepReference.list(), StepReference.text())) {
      assertThat(text).contains(StepCatalog.load().keySet());
      assertThat(text.lines()).allMatch(line -> line.length() <= 100);
    }
  }

  @Test
  void anUnknownNameGetsTheNearest() {
    assertThatThrownBy(() -> StepReference.text("mixup"))
        .isInstanceOf(PipelineException.class)
        .hasMessageContaining("did you mean 'mix_up'?");
  }
}
