package io.augstream.image;

/** How a file's stored pixels are turned for viewing; the eight EXIF values, in order. */
public enum Orientation {
  UPRIGHT(1, 0, 0, 1),
  MIRRORED(-1, 0, 0, 1),
  UPSIDE_DOWN(-1, 0, 0, -1),
  FLIPPED(1, 0, 0, -1),
  TRANSPOSED(0, 1, 1, 0),
  TURN_RIGHT(0, -1, 1, 0),
  TRANSVERSE(0, -1, -1, 0),
  TURN_LEFT(0, 1, -1, 0);

  private final int a;
  private final int b;
  private final int d;
  private final int e;

  Orientation(int a, int b, int d, int e) {
    this.a = a;
    this.b = b;
    this.d = d;
    this.e = e;
  }

  /** Viewers show a file with any other value as it is stored. */
  public static Orientation ofExif(int value) {
    return value >= 1 && value <= 8 ? values()[value - 1] : UPRIGHT;
  }

  @SuppressWarnings("EnumOrdinal") // the constants are in EXIF's order
  public int exif() {
    return ordinal() + 1;
  }

  public Size upright(Size stored) {
    return a == 0 ? stored.transposed() : stored;
  }

  /** The map from stored to upright coordinates. */
  public Matrix matrix(Size stored) {
    Size upright = upright(stored);
    return Matrix.affine(
        a, b, a + b < 0 ? upright.width() : 0, d, e, d + e < 0 ? upright.height() : 0);
  }
}
