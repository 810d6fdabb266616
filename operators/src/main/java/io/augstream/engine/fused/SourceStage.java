package io.augstream.engine.fused;

import io.augstream.decoder.Decoder;
import io.augstream.decoder.RgbRows;
import io.augstream.image.Rect;

/** A window of a decoded picture. */
final class SourceStage extends Stage {
  private final Decoder.Rows source;

  SourceStage(Decoder.Rows source, Rect window, Scratch scratch) {
    super(window, scratch);
    this.source = source;
  }

  @Override
  byte[] asRgb(byte[] spare) {
    return source instanceof RgbRows held
            && held.rgb().hasArray()
            && held.rgb().arrayOffset() == 0
            && window.equals(held.size().bounds())
        ? held.rgb().array()
        : super.asRgb(spare);
  }

  @Override
  void fill(int top, int rows, int[] target, int to) {
    source.read(new Rect(window.x(), top, window.width(), rows), target, to);
  }
}
