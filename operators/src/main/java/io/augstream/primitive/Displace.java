package io.augstream.primitive;

import java.util.Arrays;
import java.util.function.Function;

/**
 * A smooth distortion: the output at point p shows the input at p + (dx, dy)(p), in pixels. The
 * shifts are given row by row on a grid of {@code columns} x {@code rows} nodes, at least 2 x 2,
 * and interpolated bilinearly. The corner nodes sit on the canvas's corners, (0, 0) and (width,
 * height).
 */
public record Displace(
    int columns, int rows, float[] dx, float[] dy, Sampling sampling, Border border)
    implements Geometry, Standalone {
  public Displace {
    if (columns < 2 || rows < 2 || dx.length != columns * rows || dy.length != dx.length) {
      throw new IllegalArgumentException(
          "a displacement grid needs a shift at each of its nodes, and 2 x 2 nodes or more");
    }
  }

  /** The largest of these shifts, either way. */
  public static float largest(float[] shifts) {
    float largest = 0;
    for (float shift : shifts) {
      largest = Math.abs(shift) > largest ? Math.abs(shift) : largest;
    }
    return largest;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Displace that
        && columns == that.columns
        && Arrays.equals(dx, that.dx)
        && Arrays.equals(dy, that.dy)
        && sampling == that.sampling
        && border.equals(that.border);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(dx) + Arrays.hashCode(dy);
  }

  @Override
  public String toString() {
    return "Displace[" + columns + " x " + rows + " nodes, " + sampling + ", " + border + "]";
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.displace(this);
  }

  @Override
  public <R> R match(
      Function<Warp, R> warp, Function<Resize, R> resize, Function<Displace, R> displace) {
    return displace.apply(this);
  }

  @Override
  public <R> R byKind(
      Function<Geometry, R> geometry, Function<Pointwise, R> color, Function<Standalone, R> other) {
    return geometry.apply(this);
  }
}
