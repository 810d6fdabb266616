package io.augstream.steps.policy;

import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.step.Draw;
import io.augstream.steps.warp.Warper;
import java.util.List;
import java.util.stream.Stream;

/**
 * How one of torchvision's policies turns a bin into an operation's amount. Each component is the
 * amount at the last bin.
 *
 * @param shift a share of the side if {@code relative}, else pixels
 * @param enhance for brightness, color, contrast and sharpness
 * @param mostBits what posterize keeps at the first bin, and {@code fewestBits} at the last
 */
record Strengths(
    double shear,
    double shift,
    boolean relative,
    double degrees,
    double enhance,
    int mostBits,
    int fewestBits) {

  static final Strengths STANDARD = new Strengths(0.3, 150 / 331.0, true, 30, 0.9, 8, 4);
  static final Strengths WIDE = new Strengths(0.99, 32, false, 135, 0.99, 8, 2);
  static final Strengths AUG_MIX = new Strengths(0.3, 1 / 3.0, true, 30, 0.9, 4, 0);

  /** What RandAugment and TrivialAugment choose from. */
  static final List<Operation> FOURTEEN =
      Stream.of(Operation.values())
          .filter(operation -> operation != Operation.SOLARIZE_ADD && operation != Operation.INVERT)
          .toList();

  /** The operation at one of {@code bins} evenly spaced strengths, with a random sign. */
  List<Primitive> draw(
      Operation operation, int bin, int bins, Draw draw, Size size, Warper warper) {
    double last = bins - 1;
    double amount =
        switch (operation) {
          case SHEAR_X, SHEAR_Y -> shear * bin / last;
          case TRANSLATE_X, TRANSLATE_Y ->
              Math.floor((float) (shift * (relative ? operation.side(size) : 1) * bin / last));
          case ROTATE -> degrees * bin / last;
          case BRIGHTNESS, COLOR, CONTRAST, SHARPNESS -> enhance * bin / last;
          case POSTERIZE -> Math.rint(mostBits - (mostBits - fewestBits) * bin / last);
          case SOLARIZE -> 255 * (last - bin) / last;
          default -> 0;
        };
    return operation.by(
        operation.isSigned() && draw.nextBoolean() ? -amount : amount, size, warper);
  }
}
