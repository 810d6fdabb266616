package io.augstream.codec;

import io.augstream.image.Bytes;
import java.nio.ByteBuffer;
import org.bytedeco.javacpp.PointerScope;

/**
 * Decodes any ordinary image whole, on OpenCV, which is loaded at the first call. It owns native
 * memory, so each thread needs its own.
 */
public final class WholeDecoder implements AutoCloseable {
  private final OpenCvReader reader = new OpenCvReader();

  /**
   * The picture as continuous 8-bit RGB in its stored orientation, over white where transparent.
   * The buffer belongs to this decoder, and is valid until the next call of any of its methods.
   *
   * @throws BadSampleException if the file is cut short or damaged
   */
  public ByteBuffer decode(Bytes file, ImageHeader header) {
    OpenCv.load();
    try (PointerScope unused = new PointerScope()) {
      return ImageHeaders.parse(file).decode(reader, header.stored());
    } finally {
      reader.trimScratch();
    }
  }

  /**
   * Decodes a file only to see that it can be.
   *
   * @throws BadSampleException if it is cut short or damaged
   */
  public void check(Bytes file, ImageHeader header) {
    decode(file, header);
    trim();
  }

  /** Gives back the last picture's memory if it was unusually large. */
  public void trim() {
    reader.trimPicture();
  }

  @Override
  public void close() {
    reader.close();
  }
}
