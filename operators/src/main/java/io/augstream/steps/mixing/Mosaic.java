package io.augstream.steps.mixing;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Warp;
import io.augstream.step.Arguments;
import io.augstream.step.Canvas;
import io.augstream.step.Draw;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.rng.sampling.PermutationSampler;

/** YOLOv5's mosaic. */
public final class Mosaic extends StepDeclaration {
  private static final int PARTNERS = 3;

  private final Parameter<Size> size =
      size("The whole canvas: usually twice the size of the images.");
  private final Parameter<Range> centerRange =
      optional(
          "center_range",
          Kinds.range(0, 1),
          List.of(0.25, 0.75),
          "Where the four meet, as a share of each side.");
  private final Function<Arguments, Border> padding = border(114);

  public Mosaic() {
    super(
        "mosaic",
        "Lays this image and three others of its record around a point, with their targets.");
  }

  @Override
  protected Step configure(Arguments given) {
    return new Quadrants(given.get(size), given.get(centerRange), padding.apply(given));
  }

  private record Quadrants(Size size, Range center, Border border) implements Step {
    @Override
    public List<Primitive> draw(Draw draw, Canvas canvas) {
      int x = (int) (center.uniform(draw) * size.width());
      int y = (int) (center.uniform(draw) * size.height());
      int own = draw.nextInt(4);
      int[] partners = partners(draw, canvas);
      List<Paste.Layer> layers = new ArrayList<>(PARTNERS);
      for (int i = 0; i < PARTNERS; i++) {
        Rect place = place(canvas.partners().get(partners[i]), (own + 1 + i) % 4, x, y);
        layers.add(new Paste.Layer(partners[i], List.of(), place.x(), place.y(), 1));
      }
      Rect place = place(canvas.size(), own, x, y);
      return List.of(
          Warp.crop(size.bounds().shifted(-place.x(), -place.y()), border), new Paste(layers));
    }

    /** Quadrants are numbered in reading order. */
    private static Rect place(Size image, int quadrant, int x, int y) {
      return image
          .bounds()
          .shifted(
              quadrant % 2 == 0 ? x - image.width() : x, quadrant < 2 ? y - image.height() : y);
    }

    /** As in a draw from a whole data set, no image comes twice unless the record has too few. */
    private static int[] partners(Draw draw, Canvas canvas) {
      int samples = canvas.partners().size();
      int others = Math.min(PARTNERS, samples - 1);
      int[] chosen =
          others == 0 ? new int[0] : new PermutationSampler(draw, samples - 1, others).sample();
      int[] partners = new int[PARTNERS];
      for (int i = 0; i < PARTNERS; i++) {
        partners[i] =
            i < others ? (canvas.position() + 1 + chosen[i]) % samples : draw.nextInt(samples);
      }
      return partners;
    }

    @Override
    public boolean takesPartners() {
      return true;
    }
  }
}
