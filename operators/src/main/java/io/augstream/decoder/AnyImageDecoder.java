package io.augstream.decoder;

import io.augstream.codec.ImageHeader;
import io.augstream.codec.ImageSource;
import io.augstream.codec.WholeDecoder;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.RgbImage;
import io.augstream.sample.DecodeRoute;

/** Every picture, decoded whole and at full scale unless it came decoded. */
final class AnyImageDecoder implements Decoder {
  private final WholeDecoder files = new WholeDecoder();

  @Override
  public Image open(ImageSource source) {
    if (source.picture() instanceof RgbImage image) {
      return (window, reduction) -> new Window(RgbRows.of(image), DecodeRoute.NONE);
    }
    Bytes file = ((EncodedImage) source.picture()).bytes();
    ImageHeader header = source.header();
    return (window, reduction) ->
        new Window(new RgbRows(files.decode(file, header), header.stored()), DecodeRoute.WHOLE);
  }

  @Override
  public void trim() {
    files.trim();
  }

  @Override
  public void close() {
    files.close();
  }
}
