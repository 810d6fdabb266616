package io.augstream.steps.warp;

import io.augstream.primitive.Border;
import io.augstream.primitive.Sampling;
import io.augstream.step.Arguments;
import io.augstream.step.Parameter;
import io.augstream.step.StepDeclaration;
import java.util.function.Function;

/** A step with torchvision's {@code interpolation} and {@code fill}. */
public abstract class WarpingDeclaration extends StepDeclaration {
  private final Parameter<Sampling> interpolation = interpolation();
  private final Function<Arguments, Border> border;

  protected WarpingDeclaration(String name, String summary) {
    this(name, summary, 1, 0);
  }

  /** {@code defaultFill} is a gray level. */
  protected WarpingDeclaration(String name, String summary, double defaultP, int defaultFill) {
    super(name, summary, defaultP);
    border = border(defaultFill);
  }

  protected final Warper warper(Arguments given) {
    return new Warper(given.get(interpolation), border.apply(given));
  }
}
