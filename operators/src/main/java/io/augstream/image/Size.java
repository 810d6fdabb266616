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

  @Override
  public String toString() {
    return width + " x " + height;
  }
}
