package io.augstream.engine.fused;

import io.augstream.codec.jpeg.WindowDecoder;
import io.augstream.image.Rect;

/** A window of a JPEG, converted to RGB only as its rows are asked for. */
final class JpegStage extends Stage {
  private final WindowDecoder decoded;

  JpegStage(WindowDecoder decoded, Rect window, Scratch scratch) {
    super(window, scratch);
    this.decoded = decoded;
  }

  @Override
  void fill(int top, int rows, int[] target, int to) {
    decoded.read(new Rect(window.x(), top, window.width(), rows), target, to);
  }
}
