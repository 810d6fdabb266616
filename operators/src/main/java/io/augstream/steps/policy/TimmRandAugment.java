package io.augstream.steps.policy;

import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.step.Arguments;
import io.augstream.step.Canvas;
import io.augstream.step.Draw;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.steps.warp.Warper;
import io.augstream.steps.warp.WarpingDeclaration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** timm's RandAugment, which its users know by strings such as {@code rand-m9-mstd0.5-inc1}. */
public final class TimmRandAugment extends WarpingDeclaration {
  private static final List<Operation> FIFTEEN =
      Stream.of(Operation.values()).filter(operation -> operation != Operation.IDENTITY).toList();

  private final Parameter<Double> magnitude =
      optional("magnitude", Kinds.number(0, 10), 10, "The mean strength: timm's `m`.");
  private final Parameter<Double> magnitudeStd =
      optional(
          "magnitude_std",
          Kinds.number(0, Kinds.NO_LIMIT),
          0,
          "Its standard deviation, `mstd`. Over 100, strengths are uniform from 0 to `magnitude`.");
  private final Parameter<Integer> numOps =
      optional(
          "num_ops", Kinds.integer(0, 32), 2, "How many operations, drawn with replacement: `n`.");
  private final Parameter<Double> opP =
      optional("op_p", Kinds.probability(), 0.5, "The chance that each drawn operation runs.");
  private final Parameter<Boolean> increasing =
      optional(
          "increasing",
          Kinds.bool(),
          false,
          "Makes every operation grow stronger with the magnitude: `inc1`.");
  private final Parameter<Double> translatePct =
      optional(
          "translate_pct",
          Kinds.number(0, 1),
          0.45,
          "The shift at strength 10, as a share of the side.");

  public TimmRandAugment() {
    super(
        "timm_rand_augment",
        "timm's RandAugment: may run a few of 15 operations, at a noisy strength.",
        1,
        128);
  }

  @Override
  protected Step configure(Arguments given) {
    return new Policy(
        given.get(numOps),
        given.get(opP),
        given.get(magnitude),
        given.get(magnitudeStd),
        given.get(increasing),
        given.get(translatePct),
        warper(given));
  }

  private record Policy(
      int count,
      double chance,
      double mean,
      double spread,
      boolean increasing,
      double shift,
      Warper warper)
      implements Step {
    @Override
    public List<Primitive> draw(Draw draw, Canvas canvas) {
      List<Primitive> drawn = new ArrayList<>(count);
      for (int i = 0; i < count; i++) {
        Operation operation = FIFTEEN.get(draw.nextInt(FIFTEEN.size()));
        if (draw.chance(chance)) {
          double magnitude = spread > 100 ? draw.uniform(0, mean) : draw.normal(mean, spread);
          double strength = Math.max(0, Math.min(10, magnitude)) / 10;
          double amount = amount(operation, strength, draw.nextBoolean() ? 1 : -1, canvas.size());
          drawn.addAll(operation.by(amount, canvas.size(), warper));
        }
      }
      return drawn;
    }

    /** {@code strength} runs from 0 to 1. */
    private double amount(Operation operation, double strength, int sign, Size size) {
      return switch (operation) {
        case SHEAR_X, SHEAR_Y -> sign * 0.3 * strength;
        case TRANSLATE_X, TRANSLATE_Y -> sign * shift * strength * operation.side(size);
        case ROTATE -> sign * 30 * strength;
        case BRIGHTNESS, COLOR, CONTRAST, SHARPNESS ->
            0.9 * (increasing ? sign * strength : 2 * strength - 1);
        case POSTERIZE -> countdown(4, strength);
        case SOLARIZE -> countdown(256, strength);
        case SOLARIZE_ADD -> Math.floor(110 * strength);
        default -> 0;
      };
    }

    /** For an amount that is milder the larger it is. */
    private int countdown(int most, double strength) {
      int steps = (int) (most * strength);
      return increasing ? most - steps : steps;
    }
  }
}
