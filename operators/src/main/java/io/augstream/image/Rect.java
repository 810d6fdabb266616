package io.augstream.image;

/** A rectangle of whole pixels. It may be empty, and may lie off its canvas. */
public record Rect(int x, int y, int width, int height) {
  public static final Rect EMPTY = new Rect(0, 0, 0, 0);

  /** The rectangle between these edges, right and bottom excluded. */
  public static Rect between(int left, int top, int right, int bottom) {
    return right > left && bottom > top ? new Rect(left, top, right - left, bottom - top) : EMPTY;
  }

  public int right() {
    return x + width;
  }

  public int bottom() {
    return y + height;
  }

  public long pixels() {
    return (long) width * height;
  }

  public boolean isEmpty() {
    return width <= 0 || height <= 0;
  }

  public Size size() {
    return new Size(width, height);
  }

  public Rect shifted(int dx, int dy) {
    return new Rect(x + dx, y + dy, width, height);
  }

  public Rect grown(int dx, int dy) {
    return new Rect(x - dx, y - dy, width + 2 * dx, height + 2 * dy);
  }

  public Rect intersection(Rect other) {
    return between(
        Math.max(x, other.x),
        Math.max(y, other.y),
        Math.min(right(), other.right()),
        Math.min(bottom(), other.bottom()));
  }

  /** The smallest rectangle that holds both. */
  public Rect hull(Rect other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    return between(
        Math.min(x, other.x),
        Math.min(y, other.y),
        Math.max(right(), other.right()),
        Math.max(bottom(), other.bottom()));
  }

  public boolean contains(Rect other) {
    return other.x >= x && other.y >= y && other.right() <= right() && other.bottom() <= bottom();
  }

  @Override
  public String toString() {
    return width + " x " + height + " at (" + x + ", " + y + ")";
  }
}
