package io.augstream.plan;

import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Warp;

/**
 * A crop, pad, flip or right-angled turn: pixels are copied, never blended. The pixel at (x, y)
 * comes from ({@code across.at(x)}, {@code down.at(y)}), or the other way round when transposed.
 */
public record MovePass(Axis across, Axis down, boolean transposed, Border border, Size canvas)
    implements Pass {

  /** The input position of each output position along one axis; {@code step} is 1 or -1. */
  public record Axis(int first, int step) {
    public int at(int position) {
      return first + step * position;
    }
  }

  static MovePass of(Warp warp) {
    Matrix back = warp.matrix().inverse();
    int x = pixel(back.mapX(0.5, 0.5));
    int y = pixel(back.mapY(0.5, 0.5));
    return Math.abs(back.a()) > 0.5
        ? new MovePass(axis(x, back.a()), axis(y, back.e()), false, warp.border(), warp.canvas())
        : new MovePass(axis(y, back.d()), axis(x, back.b()), true, warp.border(), warp.canvas());
  }

  static MovePass pad(Size input, int dx, int dy, Border border) {
    return of(Warp.crop(input.bounds().grown(dx, dy), border));
  }

  /** Kept where adding a canvas's side can't overflow. */
  private static int pixel(double point) {
    return (int) Math.max(-(1 << 30), Math.min(1 << 30, Math.floor(point)));
  }

  private static Axis axis(int first, double step) {
    return new Axis(first, step > 0 ? 1 : -1);
  }

  /** Where a window of the canvas comes from, before any of it is folded back by the border. */
  public Rect origin(Rect window) {
    int u = Math.min(across.at(window.x()), across.at(window.right() - 1));
    int v = Math.min(down.at(window.y()), down.at(window.bottom() - 1));
    return transposed
        ? new Rect(v, u, window.height(), window.width())
        : new Rect(u, v, window.width(), window.height());
  }

  /** Whether any of the canvas shows the border. */
  public boolean pads(Size input) {
    return !input.bounds().contains(origin(canvas.bounds()));
  }

  @Override
  public Rect reads(Rect window, Size input) {
    Rect origin = origin(window);
    Span x = Span.folded(origin.x(), origin.right(), input.width(), border.mode());
    Span y = Span.folded(origin.y(), origin.bottom(), input.height(), border.mode());
    return x.by(y);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.move(this);
  }

  @Override
  public String describe() {
    String turn = transposed ? ", turned" : across.step < 0 || down.step < 0 ? ", flipped" : "";
    return "copy " + origin(canvas.bounds()) + turn;
  }
}
