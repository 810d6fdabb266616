package io.augstream.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The transforms that hold others, with Albumentations' rules for whose chance counts. */
final class Containers {
  static final Set<String> NAMES =
      Set.of("Compose", "Sequential", "OneOf", "OneOrOther", "SomeOf", "RandomOrder", "NoOp");

  private Containers() {}

  static boolean isSequence(SavedTransform saved) {
    return saved.name.equals("Compose") || saved.name.equals("Sequential");
  }

  static double chance(SavedTransform saved) {
    return saved.chance(Set.of("Compose", "SomeOf", "RandomOrder").contains(saved.name) ? 1 : 0.5);
  }

  static ImportedStep translate(SavedTransform saved, Conversion conversion) {
    if (isSequence(saved)) {
      conversion.takeSettings(saved);
    }
    List<ImportedStep> children = new ArrayList<>();
    boolean chooses = saved.name.equals("OneOf") || saved.name.equals("OneOrOther");
    if (!saved.name.equals("NoOp")) {
      conversion.forEachChild(
          saved,
          child -> children.add(chooses ? forced(child, conversion) : conversion.step(child)));
    }
    if (saved.name.equals("SomeOf") || saved.name.equals("RandomOrder")) {
      // They say nothing where there is nothing to choose.
      saved.allow("n", "replace");
    }
    if (children.isEmpty() || isSequence(saved)) {
      return holding("compose", children, chance(saved), saved, conversion);
    }
    return switch (saved.name) {
      case "OneOf" -> holding("one_of", children, chance(saved), saved, conversion);
      case "OneOrOther" -> oneOrOther(saved, children, conversion);
      default ->
          holding("some_of", children, chance(saved), saved, conversion)
              .copy(saved, "n")
              .copy(saved, "replace")
              .with("shuffle", saved.name.equals("RandomOrder"));
    };
  }

  /** It always runs: its {@code p} is the chance of the first child, and the rest is the last's. */
  private static ImportedStep oneOrOther(
      SavedTransform saved, List<ImportedStep> children, Conversion conversion) {
    if (saved.children().size() != 2) {
      throw saved.refusal("it must hold two transforms");
    }
    double first = chance(saved);
    List<ImportedStep> choices =
        List.of(children.get(0).withP(first), children.get(children.size() - 1).withP(1 - first));
    return holding("one_of", choices, 1, saved, conversion);
  }

  /**
   * A chosen child runs whatever its {@code p}, which is only its weight. Three containers don't
   * heed that in Albumentations, and toss their own coin all the same.
   */
  private static ImportedStep forced(SavedTransform saved, Conversion conversion) {
    ImportedStep child = conversion.step(saved);
    boolean tosses = Set.of("SomeOf", "RandomOrder", "OneOrOther").contains(saved.name);
    return tosses ? holding("compose", List.of(child), chance(saved), saved, conversion) : child;
  }

  private static ImportedStep holding(
      String name,
      List<ImportedStep> children,
      double p,
      SavedTransform saved,
      Conversion conversion) {
    return new ImportedStep(name, saved.line, p)
        .with("transforms", conversion.written(children, name.equals("one_of"), saved.line));
  }
}
