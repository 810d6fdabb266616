package io.augstream.importer;

import io.augstream.step.Parameter;
import io.augstream.step.StepDeclaration;
import io.augstream.step.Value;

/** How one class of Albumentations becomes a step. */
@FunctionalInterface
interface Translation {
  /** Takes from {@code saved} every argument that it honors. */
  ImportedStep of(SavedTransform saved, Conversion conversion);

  /** For a step of ours that takes the class's own arguments and defaults. */
  static Translation same(String name) {
    return (saved, conversion) -> {
      StepDeclaration declaration = conversion.declaration(name);
      ImportedStep step = new ImportedStep(name, saved, ImportedStep.defaultP(declaration));
      for (Parameter<?> parameter : declaration.parameters()) {
        switch (parameter.name()) {
          case "interpolation" -> OpenCvArguments.sampling(saved, step, conversion);
          case "border_mode" -> OpenCvArguments.border(saved, step, "border_mode", conversion);
          case "p", "antialias", "fill", "fill_mask" -> {}
          default -> step.copy(saved, parameter.name());
        }
      }
      return step;
    };
  }

  /** For a step with no arguments but {@code p}, which is 0.5 by default. */
  static Translation renamed(String name) {
    return (saved, conversion) -> new ImportedStep(name, saved, 0.5);
  }

  /** This translation, of a class whose argument we honor at one value only. */
  default Translation only(String argument, Object value) {
    return (saved, conversion) -> {
      saved.only(
          argument, "only " + PipelinePrinter.flow(Value.of(value, 0)) + " is supported", value);
      return of(saved, conversion);
    };
  }
}
