package io.augstream.step;

import io.augstream.primitive.Primitive;
import java.util.List;

/**
 * One configured augmentation. It draws numbers and returns primitives, and never touches pixels.
 * Workers share a step, so it keeps no state.
 */
@FunctionalInterface
public interface Step {
  /** Changes nothing. */
  Step NOTHING = fixed(List.of());

  /** A step that draws nothing, and always does the same. */
  static Step fixed(List<Primitive> primitives) {
    return (draw, canvas) -> primitives;
  }

  /**
   * Draws this step for one view of one sample.
   *
   * @throws io.augstream.sample.BadSampleException if the step can't be applied to this sample
   */
  List<Primitive> draw(Draw draw, Canvas canvas);

  /** How many pictures this makes of one, as five-crop makes five. See {@link Canvas#output}. */
  default int outputs() {
    return 1;
  }

  /** Whether this may paste other samples of the record. See {@link Canvas#partners}. */
  default boolean takesPartners() {
    return false;
  }

  /** The most partners whose labels this mixes into the sample's. */
  default int mixedLabels() {
    return 0;
  }
}
