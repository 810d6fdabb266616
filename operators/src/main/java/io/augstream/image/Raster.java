package io.augstream.image;

/**
 * A rectangle of pixels, each an int 0x00BBGGRR, somewhere in an array that ends with at least
 * {@link #SLACK} spare ints.
 *
 * @param area where on its canvas the rectangle lies
 * @param offset of the top left pixel
 */
public record Raster(int[] pixels, int offset, int stride, Rect area) {
  /** How far a kernel may read or write past a run's end. It saves every kernel a scalar tail. */
  public static final int SLACK = 64;

  /** Where the canvas's pixel (x, y) is. */
  public int index(int x, int y) {
    return offset + (y - area.y()) * stride + x - area.x();
  }

  /** Where the canvas's row y starts. */
  public int row(int y) {
    return offset + (y - area.y()) * stride;
  }

  /** The same pixels, seen through a smaller window. */
  public Raster within(Rect window) {
    return new Raster(pixels, index(window.x(), window.y()), stride, window);
  }
}
