package io.augstream.engine.fused;

import io.augstream.image.Raster;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.kernel.PackKernels;
import io.augstream.plan.MovePass;
import io.augstream.primitive.Border;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Copies pixels: pads, flips and right-angled turns. */
final class MoveStage extends Stage {
  private static final int FILL = -1;

  private final Stage input;
  private final MovePass pass;
  private final int fill;

  /** The input's extent along the output's rows, and along its columns. */
  private final int along;

  private final int against;

  /** The window's columns that need no border are those from {@code start} up to {@code end}. */
  private final int start;

  private final int end;

  private @Nullable Raster whole;

  private MoveStage(Stage input, MovePass pass, Size size, Rect window) {
    super(window, input.scratch);
    this.input = input;
    this.pass = pass;
    fill = pass.border().fill().packed();
    along = pass.transposed() ? size.height() : size.width();
    against = pass.transposed() ? size.width() : size.height();
    int first = pass.across().at(window.x());
    long entry = pass.across().step() > 0 ? -(long) first : first - (along - 1L);
    start = (int) Math.max(0, Math.min(window.width(), entry));
    end = (int) Math.max(start, Math.min(window.width(), entry + along));
  }

  static Stage of(Stage input, MovePass pass, Size size, Rect window) {
    boolean plain = !pass.transposed() && pass.across().step() > 0 && pass.down().step() > 0;
    return plain && pass.origin(window).equals(input.window)
        ? new CropStage(input, window)
        : new MoveStage(input, pass, size, window);
  }

  @Override
  void fill(int top, int rows, int[] target, int to) {
    Raster source = pass.transposed() ? wholeInput() : inputRows(top, rows);
    int width = window.width();
    int copied = pass.transposed() ? copyColumns(source, top, rows, target, to) : 0;
    for (int y = top; y < top + rows; y++, to += width) {
      int line = line(y);
      if (line == FILL) {
        Arrays.fill(target, to, to + width, fill);
        continue;
      }
      int origin = pass.transposed() ? source.index(line, 0) : source.index(0, line);
      int step = pass.transposed() ? source.stride() : 1;
      if (y >= top + copied) {
        copy(source.pixels(), origin, step, target, to);
      }
      border(source.pixels(), origin, step, target, to, 0, start);
      border(source.pixels(), origin, step, target, to, end, width);
    }
  }

  /**
   * Copies the strip's first rows four at a time, as long as none is a border. Returns how many.
   */
  private int copyColumns(Raster source, int top, int rows, int[] target, int to) {
    int width = window.width();
    int direction = pass.down().step();
    int row = 0;
    for (; row + 4 <= rows && start < end; row += 4) {
      int lowest = direction > 0 ? row : row + 3;
      int column = pass.down().at(top + lowest);
      if (column < 0 || column + 4 > against) {
        break;
      }
      int from = source.index(column, pass.across().at(window.x() + start));
      PackKernels.transposeFour(
          source.pixels(),
          from,
          source.stride() * pass.across().step(),
          target,
          to + lowest * width + start,
          direction * width,
          end - start);
    }
    return row;
  }

  /** The input row, or column, that this row shows. */
  private int line(int y) {
    return pass.border().mode().fold(pass.down().at(y), against);
  }

  /** Rows lie an odd number of cache lines apart, or a column's would evict each other. */
  private Raster wholeInput() {
    if (whole == null) {
      Rect area = input.window;
      int stride = ((area.width() + 15) / 16 | 1) * 16;
      whole = new Raster(scratch.ints((long) stride * area.height()), 0, stride, area);
      for (int y = area.y(); y < area.bottom(); y += input.stripRows()) {
        int rows = Math.min(input.stripRows(), area.bottom() - y);
        Raster strip = input.rows(y, rows);
        for (int row = y; row < y + rows; row++) {
          System.arraycopy(
              strip.pixels(), strip.row(row), whole.pixels(), whole.row(row), area.width());
        }
      }
    }
    return whole;
  }

  private Raster inputRows(int top, int rows) {
    int first = input.window.bottom() - 1;
    int last = -1;
    for (int y = top; y < top + rows; y++) {
      int line = line(y);
      first = line == FILL ? first : Math.min(first, line);
      last = Math.max(last, line);
    }
    return input.rows(first, Math.max(0, last - first + 1));
  }

  private void copy(int[] source, int origin, int step, int[] target, int to) {
    int count = end - start;
    if (count == 0) {
      return;
    }
    int from = origin + step * pass.across().at(window.x() + start);
    int stride = step * pass.across().step();
    if (stride == 1) {
      System.arraycopy(source, from, target, to + start, count);
    } else if (stride == -1) {
      PackKernels.reverse(source, from - count + 1, target, to + start, count);
    } else {
      for (int i = 0; i < count; i++) {
        target[to + start + i] = source[from + i * stride];
      }
    }
  }

  private void border(
      int[] source, int origin, int step, int[] target, int to, int left, int right) {
    Border.Mode mode = pass.border().mode();
    if (mode == Border.Mode.CONSTANT) {
      Arrays.fill(target, to + left, to + right, fill);
      return;
    }
    for (int x = left; x < right; x++) {
      target[to + x] = source[origin + step * mode.fold(pass.across().at(window.x() + x), along)];
    }
  }

  /**
   * A crop that shows no border. The stage before has made just that window, so nothing is copied.
   */
  private static final class CropStage extends Stage {
    private final Stage input;
    private final int dx;
    private final int dy;

    CropStage(Stage input, Rect window) {
      super(window, input.scratch);
      this.input = input;
      this.dx = input.window.x() - window.x();
      this.dy = input.window.y() - window.y();
    }

    @Override
    void fill(int top, int rows, int[] target, int to) {
      input.fill(top + dy, rows, target, to);
    }

    @Override
    Raster rows(int top, int rows) {
      Raster source = input.rows(top + dy, rows);
      return new Raster(
          source.pixels(), source.offset(), source.stride(), source.area().shifted(-dx, -dy));
    }
  }
}
