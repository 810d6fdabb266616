package io.augstream.codec;

import io.augstream.image.Bytes;
import io.augstream.image.Orientation;
import io.augstream.image.Size;
import io.augstream.sample.Limits;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A WebP's RIFF chunks. An animation gives its first frame. */
final class WebpFile implements ImageFile {
  private static final int FIRST_CHUNK = 12;
  private static final int PAYLOAD = 20;

  /** OpenCV reads this much before it looks at a file; a tiny lossless one is shorter. */
  private static final Bytes PADDING = Bytes.of(new byte[32]);

  private final Bytes file;
  private final FieldReader fields;

  WebpFile(Bytes file) {
    this.file = file;
    this.fields = new FieldReader(file, ImageFormat.WEBP, false);
  }

  static boolean beginsAt(Bytes file) {
    return file.matches(0, "RIFF") && file.matches(8, "WEBP");
  }

  @Override
  public ImageHeader header(Limits limits) {
    fields.require(0, PAYLOAD);
    if (file.matches(FIRST_CHUNK, "VP8X")) {
      long width = fields.unsigned(PAYLOAD + 4, 3) + 1;
      long height = fields.unsigned(PAYLOAD + 7, 3) + 1;
      limits.checkPixels("the image", width, height);
      return fields.header(width, height, orientation(), limits);
    }
    if (file.matches(FIRST_CHUNK, "VP8L")) {
      long bits = fields.u32(PAYLOAD + 1);
      return fields.header(
          (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1, Orientation.UPRIGHT, limits);
    }
    if (file.matches(FIRST_CHUNK, "VP8 ")) {
      int width = fields.u16(PAYLOAD + 6) & 0x3FFF;
      return fields.header(width, fields.u16(PAYLOAD + 8) & 0x3FFF, Orientation.UPRIGHT, limits);
    }
    throw fields.damaged("it does not begin with a picture chunk");
  }

  @Override
  public ByteBuffer decode(OpenCvReader reader, Size stored) {
    Bytes riff = fields.slice(0, end());
    return file.matches(FIRST_CHUNK, "VP8 ")
        ? reader.opaque(fields, stored, riff, PADDING).createBuffer()
        : reader
            .flatten(fields, reader.unchanged(fields, stored, riff, PADDING), false)
            .createBuffer();
  }

  @Override
  public MaskSamples decodeMask(OpenCvReader reader, Size stored) {
    if (chunk("VP8 ") != null) {
      throw MaskSamples.lossy("a WebP");
    }
    if (chunk("VP8L") == null) {
      throw fields.unusable("an animation, not one picture");
    }
    return MaskSamples.of(reader.unchanged(fields, stored, fields.slice(0, end()), PADDING));
  }

  private long end() {
    return 8 + fields.u32(4);
  }

  private Orientation orientation() {
    Bytes exif = chunk("EXIF");
    return exif == null ? Orientation.UPRIGHT : TiffDirectory.exifOrientation(exif);
  }

  private @Nullable Bytes chunk(String name) {
    for (long at = FIRST_CHUNK, end = end(); at + 8 <= end; ) {
      long length = fields.u32(at + 4);
      if (file.matches((int) at, name)) {
        return fields.slice(at + 8, length);
      }
      at += 8 + length + (length & 1);
    }
    return null;
  }
}
