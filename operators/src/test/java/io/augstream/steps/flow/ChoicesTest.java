package io.augstream.steps.flow;

import static io.augstream.steps.Distributions.assertShare;
import static io.augstream.steps.NumberedSteps.numbered;
import static io.augstream.steps.NumberedSteps.runs;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.steps.Contract;
import io.augstream.steps.StepContract;
import io.augstream.steps.Trial;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class ChoicesTest {
  private static final String MOVES =
      "transforms: [{rotate: {limit: 20, p: 0.9}}, {longest_max_size: {max_size: 56}}, transpose, random_gamma]";

  @Nested
  @Contract(
      step = "one_of",
      examples = {MOVES, "transforms: [mix_up, cut_mix]"},
      refused = {"transforms: []", "transforms: [{blur: {p: 0}}]"},
      keepsSize = false)
  class One extends StepContract {
    @Override
    protected void knownAnswers() {
      List<String> runs = runs(Trial.of("one_of", numbered(0.3, 0.1, 0)));
      assertThat(runs).containsOnly("", "1", "2");
      assertShare(runs, "1"::equals, 0.375);
      assertShare(runs, "2"::equals, 0.125);
      assertThat(with("transforms: [mix_up, cut_mix]").step().mixedLabels()).isEqualTo(1);
    }
  }

  @Nested
  @Contract(
      step = "some_of",
      examples = {MOVES + ", n: 2", MOVES + ", n: 3, replace: true, shuffle: true"},
      refused = {"transforms: []", MOVES + ", n: 0"},
      keepsSize = false)
  class Some extends StepContract {
    @Override
    protected void knownAnswers() {
      assertEachAsLikely(numbered(1, 1, 1) + ", n: 2", "12", "13", "23");
      assertEachAsLikely(numbered(1, 1) + ", n: 9", "12");
      assertEachAsLikely(numbered(1, 1) + ", n: 2, shuffle: true", "12", "21");
      assertEachAsLikely(
          numbered(1, 1) + ", n: 2, replace: true, shuffle: true", "11", "12", "21", "22");
    }

    @Test
    void aChildsChanceIsNoWeight() {
      List<String> runs = runs(with(numbered(1, 0.2)));
      assertShare(runs, "1"::equals, 0.5);
      assertShare(runs, "2"::equals, 0.1);
    }

    private void assertEachAsLikely(String arguments, String... outcomes) {
      List<String> runs = runs(with(arguments));
      assertThat(runs).containsOnly(outcomes);
      assertShare(runs, outcomes[0]::equals, 1.0 / outcomes.length);
    }
  }
}
