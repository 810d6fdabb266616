package io.augstream.importer;

import io.augstream.pipeline.PipelineException;
import io.augstream.step.Kind;
import io.augstream.step.Kinds;
import io.augstream.step.StepCatalog;
import io.augstream.step.StepDeclaration;
import io.augstream.step.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** The walk over one saved pipeline, and what it gathers besides steps. */
final class Conversion {
  private static final long NO_SEED = -1;

  private final String file;
  private final Map<String, StepDeclaration> catalog = StepCatalog.load();
  private final Set<String> notes = new LinkedHashSet<>();
  private final List<String> refusals = new ArrayList<>();
  final SavedTargets targets = new SavedTargets(notes::add);
  final SavedOutput output = new SavedOutput();
  private long seed = NO_SEED;

  Conversion(String file) {
    this.file = file;
  }

  /** The whole pipeline file for a saved {@code transform}. */
  Value pipeline(Value transform) {
    List<ImportedStep> steps = new ArrayList<>();
    visit(transform, saved -> addCertain(saved, steps));
    if (!refusals.isEmpty()) {
      throw new PipelineException(String.join("\n", refusals));
    }
    if (!output.hasLayout()) {
      note(
          "Images come out channels first. For height x width x channels, as Albumentations gives them, set 'layout: hwc' under 'output'.");
    }
    int line = transform.line();
    Map<String, Value> sections = new LinkedHashMap<>();
    if (seed != NO_SEED) {
      sections.put("seed", new Value(seed, line));
    }
    sections.put("steps", written(steps, false, line));
    sections.put("targets", new Value(targets.section, line));
    sections.put("output", new Value(output.section, line));
    sections.values().removeIf(section -> Map.of().equals(section.content()));
    return new Value(sections, line);
  }

  /** Takes a transform that every sample reaches: only such a one can set the output. */
  private void addCertain(SavedTransform saved, List<ImportedStep> steps) {
    if (SavedOutput.TRANSFORMS.contains(saved.name)) {
      output.take(saved);
    } else if (Containers.isSequence(saved) && Containers.chance(saved) == 1) {
      takeSettings(saved);
      forEachChild(saved, child -> addCertain(child, steps));
    } else {
      steps.add(step(saved));
    }
  }

  void forEachChild(SavedTransform container, Consumer<SavedTransform> action) {
    container.children().forEach(child -> visit(child, action));
  }

  ImportedStep step(SavedTransform saved) {
    if (SavedOutput.TRANSFORMS.contains(saved.name)) {
      throw saved.refusal(
          "it sets the output of every sample, so no container around it may choose, or have 'p' below 1");
    }
    if (Containers.NAMES.contains(saved.name)) {
      return Containers.translate(saved, this);
    }
    if (output.isNormalized() && ColorTransforms.ALL.containsKey(saved.name)) {
      throw saved.refusal(
          "it changes colours after Normalize or ToFloat, which here come last; move it before them");
    }
    Translation translation =
        GeometryTransforms.ALL.getOrDefault(saved.name, ColorTransforms.ALL.get(saved.name));
    if (translation == null) {
      throw saved.refusal(
          "there is no such step here; remove it, or write it as a step of your own");
    }
    return translation.of(saved, this);
  }

  /** Takes what a {@code Compose} says of the whole pipeline. */
  void takeSettings(SavedTransform compose) {
    targets.take(compose);
    if (compose.has("seed")) {
      Kind<Long> seeds = Kinds.integer(0, Integer.MAX_VALUE).map(Integer::longValue);
      seed = compose.read("seed", null, seeds.orNull(seed));
    }
    // Samples and arguments are always checked.
    compose.allow("seed", "is_check_shapes", "strict");
  }

  /** Steps as a list in a file. As {@code weights}, each shows its {@code p}. */
  Value written(List<ImportedStep> steps, boolean weights, int line) {
    return new Value(
        steps.stream().map(step -> step.written(declaration(step.name), weights)).toList(), line);
  }

  StepDeclaration declaration(String name) {
    return Objects.requireNonNull(catalog.get(name), name);
  }

  void note(String note) {
    notes.add(note);
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  /** Goes on after a refusal, so that the user learns of them all at once. */
  private void visit(Value transform, Consumer<SavedTransform> action) {
    try {
      SavedTransform saved = SavedTransform.transform(file, transform);
      action.accept(saved);
      saved.refuseTheRest();
    } catch (PipelineException e) {
      refusals.add(e.getMessage());
    }
  }
}
