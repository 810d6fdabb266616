package io.augstream.importer;

import io.augstream.step.Parameter;
import io.augstream.step.StepDeclaration;
import io.augstream.step.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A step of ours in the making. */
final class ImportedStep {
  final String name;
  private final int line;
  private final Map<String, Value> arguments = new LinkedHashMap<>();
  private double p;

  /** Stands for a saved transform, and takes its chance. */
  ImportedStep(String name, SavedTransform saved, double defaultP) {
    this(name, saved.line, saved.chance(defaultP));
  }

  ImportedStep(String name, int line, double p) {
    this.name = name;
    this.line = line;
    this.p = p;
  }

  static double defaultP(StepDeclaration declaration) {
    return defaults(declaration).getOrDefault("p", Value.of(1, 0)).content() instanceof Number p
        ? p.doubleValue()
        : 1;
  }

  double p() {
    return p;
  }

  ImportedStep withP(double chance) {
    p = chance;
    return this;
  }

  /** Takes a value of the saved file, or plain numbers, text and lists. */
  ImportedStep with(String argument, @Nullable Object value) {
    arguments.put(argument, value instanceof Value given ? given : Value.of(value, line));
    return this;
  }

  /** Takes an argument over as it is, if it is given. */
  ImportedStep copy(SavedTransform saved, String argument) {
    return saved.has(argument) ? with(argument, saved.require(argument)) : this;
  }

  /** Runs this step and then the other, both or neither, with the other's chance. */
  ImportedStep before(ImportedStep other, Conversion conversion) {
    ImportedStep both = new ImportedStep("compose", line, other.p);
    return both.with(
        "transforms", conversion.written(List.of(withP(1), other.withP(1)), false, line));
  }

  /** As a file says it, without what the step takes by default. A chance below 1 always shows. */
  Value written(StepDeclaration declaration, boolean showP) {
    Map<String, Value> defaults = defaults(declaration);
    Map<String, Value> shown = new LinkedHashMap<>();
    arguments.forEach(
        (argument, value) -> {
          Value byDefault = defaults.get(argument);
          if (byDefault == null
              || !PipelinePrinter.flow(byDefault).equals(PipelinePrinter.flow(value))) {
            shown.put(argument, value);
          }
        });
    if (showP || p != 1 || defaultP(declaration) != 1) {
      shown.put("p", Value.of(p, line));
    }
    return new Value(shown.isEmpty() ? name : Map.of(name, new Value(shown, line)), line);
  }

  private static Map<String, Value> defaults(StepDeclaration declaration) {
    return declaration.parameters().stream()
        .filter(parameter -> !parameter.required())
        .collect(
            Collectors.toMap(Parameter::name, parameter -> Value.of(parameter.byDefault(), 0)));
  }
}
