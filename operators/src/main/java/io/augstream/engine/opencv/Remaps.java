package io.augstream.engine.opencv;

import static org.bytedeco.opencv.global.opencv_core.CV_32FC2;
import static org.bytedeco.opencv.global.opencv_core.trace;
import static org.bytedeco.opencv.global.opencv_imgproc.remap;

import io.augstream.codec.PooledMat;
import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.global.opencv_imgproc;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * Samples at points that are traced here, a tile at a time: for what OpenCV's warps can't reach.
 */
final class Remaps {
  /** OpenCV holds coordinates in 16 bits, and refuses a side of this length or more. */
  private static final int SIDE_LIMIT = Short.MAX_VALUE;

  /** The most pixels whose coordinates are held at once. */
  private static final int TILE_PIXELS = 1 << 15;

  /** The most pixels that one tile may read from a picture that is over the limit. */
  private static final int WINDOW_PIXELS = 1 << 22;

  /** How far a cubic reads from its point, in pixels. */
  private static final int MARGIN = 3;

  private final PooledMat map;
  private final PooledMat window;
  private double[] points = new double[0];
  private float[] relative = new float[0];

  Remaps(MatPools pools) {
    map = pools.add();
    window = pools.add();
  }

  /** Whether OpenCV can address a picture of this size. */
  static boolean fits(Size size) {
    return fits(Math.max(size.width(), size.height()));
  }

  /** Whether OpenCV can sample at this coordinate. It takes a larger one for its limit. */
  static boolean fits(double coordinate) {
    return coordinate + 2 * MARGIN < SIDE_LIMIT;
  }

  /** {@code back} takes the result's pixel centers to the source's. */
  void warp(Mat source, Matrix back, Warp warp, Mat result) {
    remap(source, tile -> trace(back, tile), warp.sampling(), warp.border(), result);
  }

  Mat displace(Mat source, Displace field, PooledMat pool) {
    Size size = Mats.size(source);
    Mat result = pool.rgb(size);
    remap(source, tile -> trace(field, size, tile), field.sampling(), field.border(), result);
    return result;
  }

  /** Samples a tile at a time; the tracer writes each tile's source points to {@link #points}. */
  private void remap(
      Mat source, Consumer<Rect> tracer, Sampling sampling, Border border, Mat result) {
    Deque<Rect> tiles = new ArrayDeque<>(List.of(Mats.size(result).bounds()));
    while (!tiles.isEmpty()) {
      Rect tile = tiles.pop();
      if (tile.pixels() > TILE_PIXELS
          || !fits(tile.size())
          || !remapTile(source, tile, tracer, sampling, border, result)) {
        Rect half =
            tile.width() > 4L * tile.height() || tile.height() == 1
                ? new Rect(tile.x(), tile.y(), tile.width() / 2, tile.height())
                : new Rect(tile.x(), tile.y(), tile.width(), tile.height() / 2);
        tiles.push(
            half.width() < tile.width()
                ? Rect.between(half.right(), tile.y(), tile.right(), tile.bottom())
                : Rect.between(tile.x(), half.bottom(), tile.right(), tile.bottom()));
        tiles.push(half);
      }
    }
  }

  /** Returns false if the tile reads too much of the source at once. */
  private boolean remapTile(
      Mat source, Rect tile, Consumer<Rect> tracer, Sampling sampling, Border border, Mat result) {
    int count = 2 * (int) tile.pixels();
    if (points.length < count) {
      points = new double[2 * TILE_PIXELS];
      relative = new float[2 * TILE_PIXELS];
    }
    tracer.accept(tile);
    Size input = Mats.size(source);
    for (int i = 0; i < count; i += 2) {
      points[i] = border.mode().bringNear(points[i], input.width());
      points[i + 1] = border.mode().bringNear(points[i + 1], input.height());
    }
    boolean whole = fits(input);
    Rect read = whole ? Rect.EMPTY : reach(count);
    if (!whole && (read.pixels() > WINDOW_PIXELS || !fits(read.size()))) {
      return false;
    }
    for (int i = 0; i < count; i += 2) {
      relative[i] = (float) (points[i] - read.x());
      relative[i + 1] = (float) (points[i + 1] - read.y());
    }
    try (PointerScope unused = new PointerScope()) {
      Mat coordinates = map.shaped(tile.height(), tile.width(), CV_32FC2);
      new FloatPointer(map.bytes(0)).put(relative, 0, count);
      opencv_imgproc.remap(
          whole ? source : Mats.cut(source, read, border, window),
          Mats.window(result, tile),
          coordinates,
          new Mat(),
          Mats.interpolation(sampling),
          Mats.border(border),
          Mats.scalar(border.fill()));
    }
    return true;
  }

  /** The pixels that sampling at the traced points reads. */
  private Rect reach(int count) {
    int[] low = {Integer.MAX_VALUE, Integer.MAX_VALUE};
    int[] high = {Integer.MIN_VALUE, Integer.MIN_VALUE};
    for (int i = 0; i < count; i++) {
      int whole = (int) points[i];
      low[i & 1] = Math.min(low[i & 1], whole);
      high[i & 1] = Math.max(high[i & 1], whole);
    }
    return Rect.between(low[0], low[1], high[0] + 1, high[1] + 1).grown(MARGIN, MARGIN);
  }

  private void trace(Matrix back, Rect tile) {
    int at = 0;
    for (int y = tile.y(); y < tile.bottom(); y++) {
      for (int x = tile.x(); x < tile.right(); x++) {
        points[at++] = back.mapX(x, y);
        points[at++] = back.mapY(x, y);
      }
    }
  }

  private void trace(Displace field, Size size, Rect tile) {
    double columnStep = (field.columns() - 1.0) / size.width();
    double rowStep = (field.rows() - 1.0) / size.height();
    int first = (int) ((tile.x() + 0.5) * columnStep);
    int nodes = (int) ((tile.right() - 0.5) * columnStep) + 2 - first;
    double[] dx = new double[nodes];
    double[] dy = new double[nodes];
    int at = 0;
    for (int y = tile.y(); y < tile.bottom(); y++) {
      double v = (y + 0.5) * rowStep;
      double down = v - (int) v;
      for (int i = 0, above = ((int) v) * field.columns() + first; i < nodes; i++, above++) {
        dx[i] = (1 - down) * field.dx()[above] + down * field.dx()[above + field.columns()];
        dy[i] = (1 - down) * field.dy()[above] + down * field.dy()[above + field.columns()];
      }
      for (int x = tile.x(); x < tile.right(); x++) {
        double u = (x + 0.5) * columnStep - first;
        int node = (int) u;
        points[at++] = x + dx[node] + (u - node) * (dx[node + 1] - dx[node]);
        points[at++] = y + dy[node] + (u - node) * (dy[node + 1] - dy[node]);
      }
    }
  }
}
