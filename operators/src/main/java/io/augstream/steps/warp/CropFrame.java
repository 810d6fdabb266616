package io.augstream.steps.warp;

import io.augstream.image.Matrix;
import io.augstream.image.Size;

/** What a crop must show: a center, on pixel edges, and the extent around it. */
record CropFrame(double x, double y, double width, double height) {
  /** Takes (x1, y1, x2, y2). */
  static CropFrame around(float[] box, double margin) {
    return new CropFrame(
        (box[0] + box[2]) / 2.0,
        (box[1] + box[3]) / 2.0,
        margin * (box[2] - box[0]),
        margin * (box[3] - box[1]));
  }

  /** The map that just fits this frame, grown by a factor, on a canvas, and then turns it. */
  Matrix onto(Size canvas, double growth, double degrees) {
    double zoom =
        Math.min(canvas.width() / Math.max(1, width), canvas.height() / Math.max(1, height))
            / growth;
    return Matrix.translation(-x, -y)
        .then(Matrix.scaling(zoom, zoom))
        .then(Matrix.rotation(degrees))
        .then(Matrix.translation(canvas.width() / 2.0, canvas.height() / 2.0));
  }
}
