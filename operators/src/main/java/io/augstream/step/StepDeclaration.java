package io.augstream.step;

import io.augstream.image.Rgb;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Sampling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * A step's name, summary and parameters, from which come parsing, checks, the step reference and
 * the JSON Schema. A subclass is public, has a public constructor with no arguments, and is listed
 * in {@code META-INF/services/io.augstream.step.StepDeclaration}.
 *
 * <p>Unless it declares a {@code p} with a meaning of its own, it gains one: the chance that the
 * step runs at all.
 */
public abstract class StepDeclaration extends Declaration {
  private static final List<String> COMMON =
      List.of("interpolation", "antialias", "padding_mode", "fill", "fill_mask", "p");

  private final String name;
  private final String summary;
  private final Parameter<Double> chance;

  /** A step that always runs by default. */
  protected StepDeclaration(String name, String summary) {
    this(name, summary, 1);
  }

  protected StepDeclaration(String name, String summary, double defaultP) {
    this.name = name;
    this.summary = summary;
    this.chance =
        new Parameter<>("p", Kinds.probability(), false, defaultP, "The chance that it runs.");
  }

  public final String name() {
    return name;
  }

  public final String summary() {
    return summary;
  }

  @Override
  public final List<Parameter<?>> parameters() {
    List<Parameter<?>> all = new ArrayList<>(super.parameters());
    // A base class declares the common parameters first, but the step's own should lead.
    all.sort(Comparator.comparingInt(parameter -> COMMON.indexOf(parameter.name())));
    if (!hasOwnP()) {
      all.add(chance);
    }
    return all;
  }

  /** The step that these arguments describe, with its chance of running. */
  public final Chance create(Arguments arguments) {
    return new Chance(configure(arguments), hasOwnP() ? 1 : arguments.get(chance));
  }

  /**
   * Makes the step, once for each place where a file names it. Read the arguments and build
   * constant primitives here, since the step itself runs for every image.
   *
   * @throws IllegalArgumentException if the arguments don't go together; the user sees its message,
   *     with the file and line
   */
  protected abstract Step configure(Arguments arguments);

  /** Declares the usual {@code size}. */
  protected final Parameter<Size> size(String doc) {
    return required("size", Kinds.size(), doc);
  }

  /** Declares the usual {@code interpolation}. */
  protected final Parameter<Sampling> interpolation() {
    return optional(
        "interpolation",
        Kinds.choice(Sampling.values())
            .or(Kinds.word("nearest-exact").map(word -> Sampling.NEAREST)),
        "bilinear",
        "How colours are read between pixels.");
  }

  /** Declares the usual {@code fill}, black by default. */
  protected final Parameter<Rgb> fill() {
    return fill(0);
  }

  /** Declares the usual {@code fill}, with a gray level as its default. */
  protected final Parameter<Rgb> fill(int defaultLevel) {
    return optional(
        "fill", Kinds.fill(), defaultLevel, "The colour of what lies outside the image.");
  }

  /** Declares {@link #fill(int)} and {@link #fillMask}, to be read as one constant border. */
  protected final Function<Arguments, Border> border(int defaultLevel) {
    Parameter<Rgb> fill = fill(defaultLevel);
    Parameter<Integer> fillMask = fillMask();
    return given -> new Border(Border.Mode.CONSTANT, given.get(fill), given.get(fillMask));
  }

  /** Declares the usual {@code fill_mask}, whose value suits {@link Border#maskFill}. */
  protected final Parameter<Integer> fillMask() {
    return optional(
        "fill_mask",
        Kinds.classId().orNull(Border.PIPELINE_MASK_FILL),
        null,
        "The class id of what lies outside the mask, in place of `mask_fill`.");
  }

  private boolean hasOwnP() {
    return super.parameters().stream().anyMatch(parameter -> parameter.name().equals("p"));
  }
}
