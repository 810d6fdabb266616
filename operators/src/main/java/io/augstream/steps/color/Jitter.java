package io.augstream.steps.color;

import io.augstream.primitive.Primitive;
import io.augstream.step.Draw;
import io.augstream.step.Kind;
import io.augstream.step.Kinds;
import io.augstream.step.Range;
import java.util.function.DoubleFunction;

/**
 * One color property, changed by an amount drawn uniformly.
 *
 * @param neutral the amount that changes nothing
 */
record Jitter(DoubleFunction<Primitive> change, double neutral, Range amounts) {
  private static final double MAX_FACTOR = 255;

  static final Kind<Jitter> BRIGHTNESS = factor(Colors::brightness);
  static final Kind<Jitter> CONTRAST = factor(Colors::contrast);
  static final Kind<Jitter> SATURATION = factor(Colors::saturation);
  static final Kind<Jitter> HUE = kind(Kinds.symmetricRange(0.5), Colors::hue, 0);

  private static Kind<Jitter> factor(DoubleFunction<Primitive> change) {
    Kind<Range> reach =
        Kinds.number(0, MAX_FACTOR - 1)
            .map(x -> new Range(Math.max(0, 1 - x), 1 + x))
            .described("x for [max(0, 1 - x), 1 + x]");
    return kind(Kinds.range(0, MAX_FACTOR).or(reach), change, 1);
  }

  private static Kind<Jitter> kind(
      Kind<Range> amounts, DoubleFunction<Primitive> change, double neutral) {
    return amounts
        .orNull(new Range(neutral, neutral))
        .map(range -> new Jitter(change, neutral, range));
  }

  boolean isIdle() {
    return amounts.low() == neutral && amounts.high() == neutral;
  }

  Primitive draw(Draw draw) {
    return change.apply(amounts.uniform(draw));
  }
}
