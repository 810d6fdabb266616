package io.augstream.sample;

import java.io.Serializable;

/**
 * What one sample may cost.
 *
 * @param pixels of the image, and of any canvas on the way
 * @param recordBytes of one record, going in or coming out
 */
public record Limits(long pixels, int recordBytes) implements Serializable {
  public static final Limits DEFAULT = new Limits(200_000_000, 64 << 20);

  /** Rejects a picture past the limit. Takes raw extents, since a header may claim any. */
  public void checkPixels(String what, long width, long height) {
    if ((double) width * height > pixels) {
      throw new BadSampleException(
          Fault.TOO_LARGE,
          "%s is %s x %s pixels, over the limit of %s (--max-pixels)"
              .formatted(what, width, height, pixels));
    }
  }

  /** Rejects a sample whose bytes would not fit a record. */
  public void checkBytes(String what, long bytes) {
    if (bytes > recordBytes) {
      throw new BadSampleException(
          Fault.TOO_LARGE,
          "%s takes %s bytes, over the limit of %s (--max-record-bytes)"
              .formatted(what, bytes, recordBytes));
    }
  }
}
