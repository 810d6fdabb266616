package io.augstream.steps.mixing;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import io.augstream.step.Arguments;
import io.augstream.step.Canvas;
import io.augstream.step.Draw;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.rng.sampling.distribution.ChengBetaSampler;
import org.jspecify.annotations.Nullable;

/** A step that mixes in the sample before this one, by a share drawn from a beta distribution. */
public abstract class MixingStep extends StepDeclaration {
  private final Parameter<Double> alpha =
      optional(
          "alpha",
          Kinds.number(0.01, 1000),
          1,
          "The sample's own share is drawn from Beta(alpha, alpha), afresh for each sample.");

  MixingStep(String name, String summary) {
    super(name, summary);
    optional(
        "num_classes",
        Kinds.integer(1, Integer.MAX_VALUE),
        "Makes no difference here: labels come as `mixed_labels` and `mixed_weights`.");
  }

  /**
   * The partner's part of the result, or null for none.
   *
   * @param fit brings the partner to the canvas's size; it may be added to
   * @param share what the partner should make up, 0 to 1
   */
  abstract Paste.@Nullable Layer layer(
      Draw draw, Size canvas, int partner, List<Primitive> fit, double share);

  @Override
  protected final Step configure(Arguments given) {
    double shape = given.get(alpha);
    return new Step() {
      @Override
      public List<Primitive> draw(Draw draw, Canvas canvas) {
        List<Size> partners = canvas.partners();
        if (partners.size() < 2) {
          return List.of();
        }
        int partner = Math.floorMod(canvas.position() - 1, partners.size());
        List<Primitive> fit = new ArrayList<>(2);
        if (!partners.get(partner).equals(canvas.size())) {
          fit.add(new Resize(canvas.size(), Sampling.BILINEAR));
        }
        double share = 1 - ChengBetaSampler.of(draw, shape, shape).sample();
        Paste.Layer layer = layer(draw, canvas.size(), partner, fit, share);
        return layer == null ? List.of() : List.of(new Paste(List.of(layer)));
      }

      @Override
      public boolean takesPartners() {
        return true;
      }

      @Override
      public int mixedLabels() {
        return 1;
      }
    };
  }

  /** torchvision's {@code MixUp}. */
  public static final class MixUp extends MixingStep {
    public MixUp() {
      super("mix_up", "Blends the image and its label with the sample before it in the record.");
    }

    @Override
    Paste.@Nullable Layer layer(
        Draw draw, Size canvas, int partner, List<Primitive> fit, double share) {
      return share == 0 ? null : new Paste.Layer(partner, fit, 0, 0, (float) share);
    }
  }

  /** torchvision's {@code CutMix}. */
  public static final class CutMix extends MixingStep {
    public CutMix() {
      super(
          "cut_mix",
          "Pastes a rectangle of the sample before it in the record, and mixes the labels by area.");
    }

    @Override
    Paste.@Nullable Layer layer(
        Draw draw, Size canvas, int partner, List<Primitive> fit, double share) {
      double reach = Math.sqrt(share) / 2;
      Rect area =
          new Rect(draw.nextInt(canvas.width()), draw.nextInt(canvas.height()), 0, 0)
              .grown((int) (reach * canvas.width()), (int) (reach * canvas.height()))
              .intersection(canvas.bounds());
      if (area.isEmpty()) {
        return null;
      }
      fit.add(Warp.crop(area));
      return new Paste.Layer(partner, fit, area.x(), area.y(), 1);
    }
  }
}
