package io.augstream.steps.erasing;

import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.image.Size;
import io.augstream.primitive.Noise;
import io.augstream.primitive.Patch;
import io.augstream.sample.Output;
import io.augstream.step.Arguments;
import io.augstream.step.Draw;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code RandomErasing}. */
public final class RandomErasing extends StepDeclaration {
  private static final int TRIES = 10;

  private final Parameter<Range> scale =
      optional(
          "scale",
          Kinds.range(0, 1),
          List.of(0.02, 0.33),
          "The rectangle's share of the image's area, drawn uniformly.");
  private final Parameter<Range> ratio =
      optional(
          "ratio",
          Kinds.range(Kinds.positive(Kinds.NO_LIMIT)),
          List.of(0.3, 3.3),
          "Its height over its width, drawn log-uniformly.");
  private final Parameter<Paint> value =
      optional(
          "value",
          Kinds.perChannel(Kinds.number(-Kinds.NO_LIMIT, Kinds.NO_LIMIT))
              .map(units -> new Paint(units, false))
              .or(Kinds.word("random").map(word -> new Paint(List.of(0.0, 0.0, 0.0), true))),
          0,
          "What it holds after normalising by the output's mean and std; `random` is unit noise.");

  public RandomErasing() {
    super("random_erasing", "Paints over a random rectangle. Targets stay as they are.", 0.5);
    optional("inplace", Kinds.bool(), false, "Makes no difference here.");
  }

  private record Paint(List<Double> units, boolean noisy) {
    Rgb color(Output output) {
      int[] levels = new int[3];
      for (int channel = 0; channel < 3; channel++) {
        double unit = units.get(channel);
        levels[channel] =
            (int) Math.rint(255 * (output.mean().get(channel) + unit * output.std().get(channel)));
        if (levels[channel] < 0 || levels[channel] > 255) {
          throw new IllegalArgumentException(
              "'value' is in normalised units, and %s would be level %d, outside 0 to 255"
                  .formatted(unit, levels[channel]));
        }
      }
      return new Rgb(levels[0], levels[1], levels[2]);
    }
  }

  @Override
  protected Step configure(Arguments given) {
    Range areas = given.get(scale);
    Range logRatios = given.get(ratio).log();
    boolean noisy = given.get(value).noisy();
    Rgb color = given.get(value).color(given.output());
    List<Float> unit = given.output().std().stream().map(std -> (float) (255 * std)).toList();
    return (draw, canvas) -> {
      Rect area = area(draw, canvas.size(), areas, logRatios);
      if (area.isEmpty()) {
        return List.of();
      }
      Patch patch = new Patch(area, color, null);
      return noisy
          ? List.of(
              patch,
              new Noise(draw.nextInt(), area, 0, unit.get(0), unit.get(1), unit.get(2), true))
          : List.of(patch);
    };
  }

  private static Rect area(Draw draw, Size canvas, Range areas, Range logRatios) {
    for (int i = 0; i < TRIES; i++) {
      double pixels = (double) canvas.pixels() * areas.uniform(draw);
      double tallness = StrictMath.exp(logRatios.uniform(draw));
      int height = (int) Math.rint(Math.sqrt(pixels * tallness));
      int width = (int) Math.rint(Math.sqrt(pixels / tallness));
      if (width < canvas.width() && height < canvas.height()) {
        return new Rect(
            draw.integer(0, canvas.width() - width),
            draw.integer(0, canvas.height() - height),
            width,
            height);
      }
    }
    return Rect.EMPTY;
  }
}
