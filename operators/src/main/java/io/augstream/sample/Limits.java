package io.augstream.sample;

/**
 * What one sample may cost.
 *
 * @param pixels of the image, and of any canvas on the way
 * @param recordBytes of one record, going in or coming out
 */
public record Limits(long pixels, int recordBytes) {
  public static final Limits DEFAULT = new Limits(200_000_000, 64 << 20);

  /** Rejects a picture past the limit. Takes raw extents, since a header may claim any. */
  public void checkPixels(String what, long width, long height) {
    if ((double) width * height > pixels) {
      throw new BadSampleException(
          Fault.TOO_LARGE,
          what
              + " is "
              + width
              + " x "
              + height
              + " pixels, over the limit of "
              + pixels
              + " (--max-pixels)");
    }
  }

  /** Rejects a sample whose bytes would not fit a record. */
  public void checkBytes(String what, long bytes) {
    if (bytes > recordBytes) {
      throw new BadSampleException(
          Fault.TOO_LARGE,
          what
              + " takes "
              + bytes
              + " bytes, over the limit of "
              + recordBytes
              + " (--max-record-bytes)");
    }
  }
}
