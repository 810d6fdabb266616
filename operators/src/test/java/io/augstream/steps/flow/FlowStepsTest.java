package io.augstream.steps.flow;

import static io.augstream.steps.Distributions.assertShare;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Size;
import io.augstream.primitive.Filter;
import io.augstream.primitive.Primitive;
import io.augstream.step.Step;
import io.augstream.steps.Contract;
import io.augstream.steps.StepContract;
import io.augstream.steps.Trial;
import io.augstream.steps.color.Colors;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Nested;

class FlowStepsTest {
  private static final Size ANY = new Size(8, 8);
  private static final String THREE =
      "transforms: [grayscale, {random_invert: {p: 1}}, {jpeg: {quality: 9}}]";
  private static final String MOVES =
      "transforms: [{random_rotation: {degrees: 20}}, {resize: {size: 56}}, random_horizontal_flip, {color_jitter: {contrast: 0.5}}]";

  @Nested
  @Contract(
      step = "compose",
      examples = {MOVES, "transforms: [{random_crop: {size: 40}}, cut_mix]"},
      refused = "transforms: [{five_crop: {size: 2}}, {five_crop: {size: 1}}]",
      keepsSize = false)
  class Sequence extends StepContract {
    @Override
    protected void knownAnswers() {
      with("transforms: [{pad: {padding: [0, 0, 1, 0], fill: 9}}, {random_horizontal_flip: {p: 1}}]")
          .assertMakes("1 2", "9 2 1");
      assertThat(with("transforms: []").draw(0, ANY)).isEmpty();
      assertThat(with("transforms: [mix_up, grayscale, cut_mix]").step().mixedLabels())
          .isEqualTo(2);
      assertThat(with("transforms: [grayscale]").step().takesPartners()).isFalse();
    }
  }

  @Nested
  @Contract(step = "random_apply", examples = MOVES + ", p: 0.5", keepsSize = false)
  class Apply extends StepContract {
    @Override
    protected void knownAnswers() {
      List<List<Primitive>> draws = Trial.of("random_apply", THREE).draws(ANY);
      assertThat(draws)
          .containsOnly(List.of(), List.of(Colors.GRAY, Colors.INVERT, new Filter.Jpeg(9)));
      assertShare(draws, List::isEmpty, 0.5);
    }
  }

  @Nested
  @Contract(
      step = "random_choice",
      examples = {MOVES, "transforms: [mix_up, cut_mix]"},
      refused = {
        "transforms: []",
        THREE + ", p: [1, 1]",
        THREE + ", p: [0, 0, 0]",
        THREE + ", p: 0.5"
      },
      keepsSize = false)
  class Choice extends StepContract {
    @Override
    protected void knownAnswers() {
      List<List<Primitive>> draws = with(THREE + ", p: [3, 1, 0]").draws(ANY);
      assertThat(draws).containsOnly(List.of(Colors.GRAY), List.of(Colors.INVERT));
      assertShare(draws, d -> d.contains(Colors.GRAY), 0.75);
      assertShare(with("transforms: [grayscale, random_invert]").draws(ANY), List::isEmpty, 0.25);
      Step mixing = with("transforms: [mix_up, cut_mix]").step();
      assertThat(mixing.mixedLabels()).isEqualTo(1);
      assertThat(mixing.takesPartners()).isTrue();
    }
  }

  @Nested
  @Contract(step = "random_order", examples = MOVES, keepsSize = false)
  class Order extends StepContract {
    @Override
    protected void knownAnswers() {
      List<List<Primitive>> draws = with(THREE).draws(ANY);
      assertThat(Set.copyOf(draws))
          .hasSize(6)
          .allSatisfy(order -> assertShare(draws, order::equals, 1 / 6.0));
    }
  }
}
