package io.augstream.steps.resize;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Warp;
import io.augstream.step.Arguments;
import io.augstream.step.Draw;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.steps.crop.Windows;
import java.util.List;

/** torchvision's {@code RandomResizedCrop}. */
public final class RandomResizedCrop extends ResizingDeclaration {
  private static final int TRIES = 10;

  private final Parameter<Size> size = size("The size of the result.");
  private final Parameter<Range> scale =
      optional(
          "scale",
          Kinds.range(0, Kinds.NO_LIMIT),
          List.of(0.08, 1),
          "The crop's share of the image's area, drawn uniformly.");
  private final Parameter<Range> ratio =
      optional(
          "ratio",
          Kinds.range(Kinds.positive(Kinds.NO_LIMIT)),
          List.of(3 / 4.0, 4 / 3.0),
          "Its width over its height, drawn log-uniformly.");

  public RandomResizedCrop() {
    super(
        "random_resized_crop",
        "Crops a random area and aspect, and resizes that. After ten misses it takes the middle.");
  }

  @Override
  protected Step configure(Arguments given) {
    Size output = given.get(size);
    Range areas = given.get(scale);
    Range ratios = given.get(ratio);
    Range logRatios = ratios.log();
    Resizer resizer = resizer(given);
    Primitive resize = new Resize(output, resizer.sampling(), resizer.antialias());
    return (draw, canvas) -> {
      Size input = canvas.size();
      Rect window = window(draw, input, areas, ratios, logRatios);
      if (window.equals(input.bounds())) {
        return resizer.to(output, input);
      }
      Warp crop = Warp.crop(window);
      return crop.canvas().equals(output) ? List.of(crop) : List.of(crop, resize);
    };
  }

  private static Rect window(Draw draw, Size input, Range areas, Range ratios, Range logRatios) {
    for (int i = 0; i < TRIES; i++) {
      double area = (double) input.pixels() * areas.uniform(draw);
      double aspect = StrictMath.exp(logRatios.uniform(draw));
      int width = (int) Math.rint(Math.sqrt(area * aspect));
      int height = (int) Math.rint(Math.sqrt(area / aspect));
      if (width > 0 && width <= input.width() && height > 0 && height <= input.height()) {
        return Windows.random(draw, input, new Size(width, height));
      }
    }
    int width = input.width();
    int height = input.height();
    double aspect = (double) width / height;
    if (aspect < ratios.low()) {
      height = Math.max(1, (int) Math.rint(width / ratios.low()));
    } else if (aspect > ratios.high()) {
      width = Math.max(1, (int) Math.rint(height * ratios.high()));
    }
    return Windows.centered(input, new Size(width, height), true);
  }
}
