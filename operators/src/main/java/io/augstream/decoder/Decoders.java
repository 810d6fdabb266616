package io.augstream.decoder;

import io.augstream.codec.ImageSource;
import io.augstream.primitive.Primitive;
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
}
