package io.augstream.decoder;

import io.augstream.codec.ImageHeader;
import io.augstream.codec.ImageSource;
import io.augstream.codec.WholeDecoder;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.RgbImage;
import io.augstream.primitive.Primitive;
import io.augstream.sample.DecodeRoute;
import java.util.List;

/** One thread's decoders. A picture goes to the first that takes it. */
public final class Decoders implements AutoCloseable {
  private final List<Decoder> all = List.of(new JpegDecoder(), new AnyImageDecoder());

  /** Opens the source, and plans each view's primitives, which apply to the upright picture. */
  public PlannedImage plan(ImageSource source, List<List<Primitive>> views) {
    for (Decoder decoder : all) {
      Decoder.Image image = decoder.open(source);
      if (image != null) {
        return PlannedImage.of(image, source.header(), views);
      }
    }
    throw new AssertionError("the last decoder takes every picture");
  }

  /** See {@link Decoder#trim}. */
  public void trim() {
    all.forEach(Decoder::trim);
  }

  @Override
  public void close() {
    all.forEach(Decoder::close);
  }

  /** Every picture, decoded whole and at full scale unless it came decoded. */
  private static final class AnyImageDecoder implements Decoder {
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
}
