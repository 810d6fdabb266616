package io.augstream.steps.policy;

import io.augstream.image.Size;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Primitive;
import io.augstream.step.Arguments;
import io.augstream.step.Canvas;
import io.augstream.step.Draw;
import io.augstream.step.IntRange;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.steps.warp.Warper;
import io.augstream.steps.warp.WarpingDeclaration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.ChengBetaSampler;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;

/** torchvision's {@code AugMix}. */
public final class AugMix extends WarpingDeclaration {
  private static final int BINS = 10;

  private final Parameter<Integer> severity =
      optional(
          "severity", Kinds.integer(1, BINS), 3, "How many of the ten strengths are drawn from.");
  private final Parameter<Integer> mixtureWidth =
      optional("mixture_width", Kinds.integer(1, 32), 3, "How many chains.");
  private final Parameter<Integer> chainDepth =
      optional(
          "chain_depth",
          Kinds.integer(-1, 32),
          -1,
          "Operations in a chain; below 1, from 1 to 3 at random.");
  private final Parameter<Double> alpha =
      optional(
          "alpha",
          Kinds.number(0.01, 1000),
          1,
          "The concentration of the Dirichlet and beta weights.");
  private final Parameter<Boolean> allOps =
      optional(
          "all_ops", Kinds.bool(), true, "Includes brightness, colour, contrast and sharpness.");

  public AugMix() {
    super(
        "aug_mix",
        "Blends the image with several chains of operations on it. Targets stay as they are.");
  }

  @Override
  protected Step configure(Arguments given) {
    List<Operation> operations = new ArrayList<>(Strengths.FOURTEEN);
    operations.remove(Operation.IDENTITY);
    if (!given.get(allOps)) {
      operations.removeAll(EnumSet.range(Operation.BRIGHTNESS, Operation.SHARPNESS));
    }
    int depth = given.get(chainDepth);
    return new Mixture(
        List.copyOf(operations),
        given.get(severity),
        given.get(mixtureWidth),
        depth > 0 ? new IntRange(depth, depth) : new IntRange(1, 3),
        given.get(alpha),
        warper(given));
  }

  private record Mixture(
      List<Operation> operations,
      int severity,
      int width,
      IntRange depths,
      double alpha,
      Warper warper)
      implements Step {
    @Override
    public List<Primitive> draw(Draw draw, Canvas canvas) {
      double original = ChengBetaSampler.of(draw, alpha, alpha).sample();
      ContinuousSampler gamma = AhrensDieterMarsagliaTsangGammaSampler.of(draw, alpha, 1);
      double[] weights = new double[width];
      double total = 0;
      for (int i = 0; i < width; i++) {
        weights[i] = Math.max(Double.MIN_NORMAL, gamma.sample());
        total += weights[i];
      }
      // Painting each layer at its share of the weight so far gives the weighted mean.
      List<Paste.Layer> layers = new ArrayList<>(width);
      double painted = original;
      for (double weight : weights) {
        double share = (1 - original) * (weight / total);
        painted += share;
        List<Primitive> chain = chain(draw, canvas.size());
        float opacity = (float) (share / painted);
        if (opacity > 0 && !(chain.isEmpty() && layers.isEmpty())) {
          layers.add(new Paste.Layer(Paste.Layer.SELF, chain, 0, 0, opacity));
        }
      }
      return layers.isEmpty() ? List.of() : List.of(new Paste(layers));
    }

    private List<Primitive> chain(Draw draw, Size size) {
      List<Primitive> chain = new ArrayList<>();
      for (int left = depths.uniform(draw); left > 0; left--) {
        Operation operation = operations.get(draw.nextInt(operations.size()));
        chain.addAll(
            Strengths.AUG_MIX.draw(operation, draw.nextInt(severity), BINS, draw, size, warper));
      }
      return chain;
    }
  }
}
