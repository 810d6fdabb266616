package io.augstream.steps.policy;

import io.augstream.image.Matrix;
import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.ToneCurve;
import io.augstream.steps.color.Colors;
import io.augstream.steps.warp.Warper;
import java.util.List;

/** What policies choose from. None changes the canvas's size. */
enum Operation {
  IDENTITY,
  /** By a slope, about the top left corner; so is the next. */
  SHEAR_X,
  SHEAR_Y,
  /** In pixels; so is the next. */
  TRANSLATE_X,
  TRANSLATE_Y,
  /** In degrees, anticlockwise. */
  ROTATE,
  /** By a factor of 1 plus the amount; so are the next three. */
  BRIGHTNESS,
  COLOR,
  CONTRAST,
  SHARPNESS,
  /** To this many bits. */
  POSTERIZE,
  /** From this level up. */
  SOLARIZE,
  /** Adds to the levels below 128. */
  SOLARIZE_ADD,
  AUTOCONTRAST,
  EQUALIZE,
  INVERT;

  /** Whether its amount may have either sign, with 0 for no change. */
  boolean isSigned() {
    return compareTo(SHEAR_X) >= 0 && compareTo(SHARPNESS) <= 0;
  }

  /** The side that a shift runs along; 1 for the other operations. */
  int side(Size size) {
    return this == TRANSLATE_X ? size.width() : this == TRANSLATE_Y ? size.height() : 1;
  }

  List<Primitive> by(double amount, Size size, Warper warper) {
    if (amount == 0 && (isSigned() || this == SOLARIZE_ADD)) {
      return List.of();
    }
    return switch (this) {
      case IDENTITY -> List.of();
      case SHEAR_X -> warper.through(Matrix.affine(1, -amount, 0, 0, 1, 0), size);
      case SHEAR_Y -> warper.through(Matrix.affine(1, 0, 0, -amount, 1, 0), size);
      case TRANSLATE_X -> warper.through(Matrix.translation(amount, 0), size);
      case TRANSLATE_Y -> warper.through(Matrix.translation(0, amount), size);
      case ROTATE -> warper.through(Warper.aboutMiddle(size, Matrix.rotation(amount)), size);
      case BRIGHTNESS -> List.of(Colors.brightness(1 + amount));
      case COLOR -> List.of(Colors.saturation(1 + amount));
      case CONTRAST -> List.of(Colors.contrast(1 + amount));
      case SHARPNESS -> Colors.sharpness(1 + amount, size);
      case POSTERIZE -> Colors.posterize((int) amount);
      case SOLARIZE -> Colors.solarize(amount);
      case SOLARIZE_ADD ->
          List.of(ToneCurve.of(level -> level < 128 ? level + (int) amount : level));
      case AUTOCONTRAST -> List.of(Colors.AUTOCONTRAST);
      case EQUALIZE -> List.of(Colors.EQUALIZE);
      case INVERT -> List.of(Colors.INVERT);
    };
  }
}
