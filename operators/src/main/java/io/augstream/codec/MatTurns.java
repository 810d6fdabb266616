package io.augstream.codec;

import static org.bytedeco.opencv.global.opencv_core.ROTATE_90_CLOCKWISE;
import static org.bytedeco.opencv.global.opencv_core.ROTATE_90_COUNTERCLOCKWISE;
import static org.bytedeco.opencv.global.opencv_core.flip;
import static org.bytedeco.opencv.global.opencv_core.rotate;
import static org.bytedeco.opencv.global.opencv_core.transpose;

import io.augstream.image.Orientation;
import io.augstream.image.Size;
import org.bytedeco.opencv.opencv_core.Mat;

/** Flips and right-angled turns, on OpenCV. */
public final class MatTurns {
  private static final int LEFT_RIGHT = 1;
  private static final int TOP_BOTTOM = 0;
  private static final int BOTH = -1;

  private MatTurns() {}

  /** The picture turned, in the pool's memory; the picture itself if it is upright. */
  public static Mat turn(Mat stored, Orientation orientation, PooledMat pool) {
    if (orientation == Orientation.UPRIGHT) {
      return stored;
    }
    Size size = orientation.upright(new Size(stored.cols(), stored.rows()));
    Mat turned = pool.shaped(size.height(), size.width(), stored.type());
    switch (orientation) {
      case MIRRORED -> flip(stored, turned, LEFT_RIGHT);
      case UPSIDE_DOWN -> flip(stored, turned, BOTH);
      case FLIPPED -> flip(stored, turned, TOP_BOTTOM);
      case TURN_RIGHT -> rotate(stored, turned, ROTATE_90_CLOCKWISE);
      case TURN_LEFT -> rotate(stored, turned, ROTATE_90_COUNTERCLOCKWISE);
      default -> transpose(stored, turned);
    }
    if (orientation == Orientation.TRANSVERSE) {
      flip(turned, turned, BOTH);
    }
    return turned;
  }
}
