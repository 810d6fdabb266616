package io.augstream.plan;

import io.augstream.image.Rect;
import io.augstream.primitive.Border;

/** The positions from {@code start} up to {@code end} along one axis. */
public record Span(int start, int end) {
  /** The part of a row of this length that lies nearest to the given positions. Never empty. */
  static Span clamped(double start, double end, int length) {
    int first = (int) Math.max(0, Math.min(length - 1, Math.floor(start)));
    return new Span(first, (int) Math.max(first + 1, Math.min(length, Math.ceil(end))));
  }

  /** What a row of this length must supply for the given positions, under a border. */
  static Span folded(int start, int end, int length, Border.Mode mode) {
    if (mode == Border.Mode.CONSTANT || mode == Border.Mode.EDGE) {
      return clamped(start, end, length);
    }
    return clamped(Math.min(start, 2.0 * length - 1 - end), Math.max(end, 1.0 - start), length);
  }

  Rect by(Span rows) {
    return Rect.between(start, rows.start, end, rows.end);
  }
}
