package io.augstream.steps.resize;

import io.augstream.primitive.Sampling;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.StepDeclaration;

/** A step with torchvision's {@code interpolation} and {@code antialias}. */
abstract class ResizingDeclaration extends StepDeclaration {
  private final Parameter<Sampling> interpolation = interpolation();
  private final Parameter<Boolean> antialias =
      optional("antialias", Kinds.bool(), true, "Whether the filter widens as the image shrinks.");

  ResizingDeclaration(String name, String summary) {
    super(name, summary);
  }

  final Resizer resizer(Arguments given) {
    return new Resizer(given.get(interpolation), given.get(antialias));
  }
}
