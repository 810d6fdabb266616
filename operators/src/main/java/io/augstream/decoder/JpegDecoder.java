package io.augstream.decoder;

import io.augstream.codec.ImageSource;
import io.augstream.codec.jpeg.BaselineJpeg;
import io.augstream.codec.jpeg.WindowDecoder;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Rect;
import org.jspecify.annotations.Nullable;

/** Baseline JPEGs, of which only the window's blocks are transformed. */
public final class JpegDecoder implements Decoder {
  private WindowDecoder windows = new WindowDecoder();

  /** Shows its headers, for an engine that decodes the scan itself. */
  public record Baseline(BaselineJpeg jpeg, @Nullable Bytes seekIndex, WindowDecoder decoder)
      implements Image {
    @Override
    public int maxReduction() {
      return 8;
    }

    @Override
    public Window decode(Rect window, int reduction) {
      return new Window(decoder::read, decoder.decode(jpeg, seekIndex, window, reduction));
    }
  }

  @Override
  public @Nullable Image open(ImageSource source) {
    if (!(source.picture() instanceof EncodedImage file)) {
      return null;
    }
    BaselineJpeg jpeg = BaselineJpeg.read(file.bytes());
    return jpeg != null && jpeg.size().equals(source.header().stored())
        ? new Baseline(jpeg, file.seekIndex(), windows)
        : null;
  }

  @Override
  public void trim() {
    windows = windows.isBloated() ? new WindowDecoder() : windows;
  }
}
