package io.augstream.cuda.render;

import io.augstream.image.Rect;
import io.augstream.plan.MovePass;
import java.nio.ByteBuffer;

/**
 * Where a sweep's pixels lie on a canvas, after the crops, flips and turns that follow it: its
 * pixel (i, j) is at (x + xi i + xj j, y + yi i + yj j).
 */
record Placement(int x, int xi, int xj, int y, int yi, int yj) {
  static Placement of(Rect window) {
    return new Placement(window.x(), 1, 0, window.y(), 0, 1);
  }

  Placement then(MovePass move) {
    Placement p = move.transposed() ? new Placement(y, yi, yj, x, xi, xj) : this;
    int across = move.across().step();
    int down = move.down().step();
    return new Placement(
        across * (p.x - move.across().first()),
        across * p.xi,
        across * p.xj,
        down * (p.y - move.down().first()),
        down * p.yi,
        down * p.yj);
  }

  void put(ByteBuffer operation) {
    operation.putInt(x).putInt(xi).putInt(xj).putInt(y).putInt(yi).putInt(yj);
  }
}
