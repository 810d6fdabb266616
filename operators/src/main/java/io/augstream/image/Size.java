package io.augstream.image;

/** A canvas's extent in pixels. Pipeline files write sizes the other way round, height first. */
public record Size(int width, int height) {
  public Size {
    if (width < 1 || height < 1) {
      throw new IllegalArgumentException("a canvas of " + width + " x " + height + " is empty");
    }
  }

  public long pixels() {
    return (long) width * height;
  }

  public Rect bounds() {
    return new Rect(0, 0, width, height);
  }

  public Size transposed() {
    return new Size(height, width);
  }

  /** At one over {@code reduction}, rounded up as a JPEG's reduced picture is. */
  public Size reduced(int reduction) {
    return new Size((width - 1) / reduction + 1, (height - 1) / reduction + 1);
  }

  /** Both sides times a factor, truncated. A sliver keeps one pixel. */
  public Size scaledTruncating(double factor) {
    return new Size(Math.max(1, (int) (width * factor)), Math.max(1, (int) (height * factor)));
  }

  /** Both sides times a factor, rounded as Python rounds. A sliver keeps one pixel. */
  public Size scaled(double factor) {
    return new Size(
        Math.max(1, (int) Math.rint(width * factor)),
        Math.max(1, (int) Math.rint(height * factor)));
  }

  /** The largest factor by which this still fits the frame. */
  public double fitInto(Size frame) {
    return Math.min((double) frame.width / width, (double) frame.height / height);
  }

  public int shortSide() {
    return Math.min(width, height);
  }

  public int longSide() {
    return Math.max(width, height);
  }

  @Override
  public String toString() {
    return width + " x " + height;
  }
}
