package io.augstream.steps.warp;

import io.augstream.image.Matrix;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import java.util.List;

/** A way of drawing a canvas through a matrix. */
public record Warper(Sampling sampling, Border border) {
  /** The warp onto a canvas of the same size; nothing if the matrix moves nothing. */
  public List<Primitive> through(Matrix matrix, Size size) {
    boolean still =
        matrix.movesWholePixels()
            && matrix.a() > 0.5
            && matrix.e() > 0.5
            && Math.abs(matrix.c()) + Math.abs(matrix.f()) < 0.5;
    return still ? List.of() : onto(size, matrix);
  }

  List<Primitive> displace(int columns, int rows, float[] dx, float[] dy) {
    return List.of(new Displace(columns, rows, dx, dy, sampling, border));
  }

  List<Primitive> onto(Size canvas, Matrix matrix) {
    return List.of(new Warp(matrix, canvas, sampling, border));
  }

  /** A map about the origin, moved to act about (x, y). */
  public static Matrix about(double x, double y, Matrix map) {
    return Matrix.translation(-x, -y).then(map).then(Matrix.translation(x, y));
  }

  public static Matrix aboutMiddle(Size size, Matrix map) {
    return about(size.width() / 2.0, size.height() / 2.0, map);
  }
}
