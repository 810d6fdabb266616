package io.augstream.image;

/** What one pixel holds. */
public enum PixelFormat {
  /** Red, green and blue, a byte each. */
  RGB8(3);

  private final int channels;

  PixelFormat(int channels) {
    this.channels = channels;
  }

  public int channels() {
    return channels;
  }
}
