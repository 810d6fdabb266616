package io.augstream.batch;

import io.augstream.codec.jpeg.SeekIndex;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.sample.Sample;

/** What becomes of seek indexes as samples are loaded. Outputs are the same whichever it is. */
public enum Indexing {
  /** Every image that can have an index gets one; a valid one that came along is kept. */
  ADD,
  /** Those that came along are passed on. */
  KEEP,
  DROP;

  Sample apply(Sample sample) {
    EncodedImage image = BatchWriter.image(sample);
    return switch (this) {
      case ADD -> sample.with(indexed(image));
      case KEEP -> sample;
      case DROP -> sample.with(new EncodedImage(image.bytes(), null));
    };
  }

  private static EncodedImage indexed(EncodedImage image) {
    if (image.seekIndex() != null && SeekIndex.matches(image.bytes(), image.seekIndex())) {
      return image;
    }
    return new EncodedImage(
        image.bytes(), SeekIndex.build(image.bytes()).map(Bytes::of).orElse(null));
  }
}
