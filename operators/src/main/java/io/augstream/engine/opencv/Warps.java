package io.augstream.engine.opencv;

import static org.bytedeco.opencv.global.opencv_imgproc.WARP_INVERSE_MAP;
import static org.bytedeco.opencv.global.opencv_imgproc.warpAffine;
import static org.bytedeco.opencv.global.opencv_imgproc.warpPerspective;

import io.augstream.codec.MatTurns;
import io.augstream.codec.PooledMat;
import io.augstream.image.Matrix;
import io.augstream.image.Orientation;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Warp;
import org.bytedeco.opencv.opencv_core.Mat;
import org.jspecify.annotations.Nullable;

/** Warps and displacements. */
final class Warps {
  private final PooledMat window;
  private final Remaps remaps;

  Warps(MatPools pools) {
    window = pools.add();
    remaps = new Remaps(pools);
  }

  /** The window of the input that a warp keeps, if it does nothing else. */
  static @Nullable Rect plainCrop(Warp warp, Size input) {
    Matrix m = warp.matrix();
    if (!m.movesWholePixels() || m.a() < 0.5 || m.e() < 0.5) {
      return null;
    }
    Rect kept = kept(warp, Matrix.IDENTITY);
    return input.bounds().contains(kept) ? kept : null;
  }

  Mat warp(Mat source, Warp warp, PooledMat pool) {
    if (warp.matrix().movesWholePixels()) {
      return moveWhole(source, warp, pool);
    }
    Mat result = pool.rgb(warp.canvas());
    // OpenCV puts whole numbers on pixel centers.
    Matrix back =
        Matrix.translation(0.5, 0.5)
            .then(warp.matrix().inverse())
            .then(Matrix.translation(-0.5, -0.5));
    if (!Remaps.fits(Mats.size(source))
        || !Remaps.fits(warp.canvas())
        || !Remaps.fits(back.reach(warp.canvas().bounds()))) {
      remaps.warp(source, back, warp, result);
      return result;
    }
    Mat matrix = new Mat(back.toArray()).reshape(1, 3);
    int flags = Mats.interpolation(warp.sampling()) | WARP_INVERSE_MAP;
    int border = Mats.border(warp.border());
    var extent = Mats.extent(warp.canvas());
    var fill = Mats.scalar(warp.border().fill());
    if (back.isAffine()) {
      warpAffine(source, result, matrix.rowRange(0, 2), extent, flags, border, fill);
    } else {
      warpPerspective(source, result, matrix, extent, flags, border, fill);
    }
    return result;
  }

  Mat displace(Mat source, Displace field, PooledMat pool) {
    return remaps.displace(source, field, pool);
  }

  private Mat moveWhole(Mat source, Warp warp, PooledMat pool) {
    Size input = Mats.size(source);
    for (Orientation turn : Orientation.values()) {
      Matrix t = turn.matrix(input);
      Matrix m = warp.matrix();
      if (t.a() * m.a() + t.b() * m.b() + t.d() * m.d() + t.e() * m.e() > 1.5) {
        Rect kept = kept(warp, t);
        if (kept.equals(turn.upright(input).bounds()) && turn != Orientation.UPRIGHT) {
          return MatTurns.turn(source, turn, pool);
        }
        return Mats.cut(MatTurns.turn(source, turn, window), kept, warp.border(), pool);
      }
    }
    throw new AssertionError(warp + " moves whole pixels, but is no flip or turn");
  }

  /** The canvas of a whole-pixel warp, on the input after this flip or turn. */
  private static Rect kept(Warp warp, Matrix turn) {
    return warp.canvas()
        .bounds()
        .shifted(
            (int) Math.rint(turn.c() - warp.matrix().c()),
            (int) Math.rint(turn.f() - warp.matrix().f()));
  }
}
