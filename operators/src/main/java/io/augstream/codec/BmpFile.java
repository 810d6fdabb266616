package io.augstream.codec;

import io.augstream.image.Bytes;
import io.augstream.image.Orientation;
import io.augstream.image.Size;
import io.augstream.sample.Limits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Set;
import org.bytedeco.opencv.opencv_core.Mat;

/** A Windows or OS/2 bitmap's headers. */
final class BmpFile implements ImageFile {
  private static final int OS2_HEADER = 12;
  private static final int HEADER_WITH_ALPHA = 56;
  private static final Set<Integer> HEADER_LENGTHS =
      Set.of(OS2_HEADER, 40, 52, HEADER_WITH_ALPHA, 64, 108, 124);
  private static final int UNCOMPRESSED = 0;
  private static final int BIT_FIELDS = 3;

  private final Bytes file;
  private final FieldReader fields;
  private final int headerLength;

  BmpFile(Bytes file) {
    this.file = file;
    this.fields = new FieldReader(file, ImageFormat.BMP, false);
    this.headerLength = fields.u8(14);
  }

  /** Two letters alone would also match text. */
  static boolean beginsAt(Bytes file) {
    return file.matches(0, "BM")
        && file.matches(15, "\0\0\0")
        && HEADER_LENGTHS.contains(file.at(14));
  }

  @Override
  public ImageHeader header(Limits limits) {
    if (headerLength == OS2_HEADER) {
      return fields.header(fields.u16(18), fields.u16(20), Orientation.UPRIGHT, limits);
    }
    long height = (int) fields.u32(22); // negative where rows run from the top
    return fields.header(fields.u32(18), Math.abs(height), Orientation.UPRIGHT, limits);
  }

  @Override
  public ByteBuffer decode(OpenCvReader reader, Size stored) {
    requirePixels(stored);
    boolean alpha =
        compression() == BIT_FIELDS && headerLength >= HEADER_WITH_ALPHA && fields.u32(66) != 0;
    Mat picture =
        alpha
            ? reader.flatten(fields, reader.unchanged(fields, stored, file), false)
            : reader.opaque(fields, stored, file);
    return picture.createBuffer();
  }

  @Override
  public MaskSamples decodeMask(OpenCvReader reader, Size stored) {
    requirePixels(stored);
    if (bits() == 16) {
      throw MaskSamples.lossy("a BMP of 16 bits a pixel");
    }
    if (bits() > 8) {
      return MaskSamples.of(reader.unchanged(fields, stored, file));
    }
    long stated = headerLength == OS2_HEADER ? 0 : fields.u32(46);
    int[] palette = new int[stated == 0 ? 1 << bits() : (int) Math.min(stated, 256)];
    int entryBytes = headerLength == OS2_HEADER ? 3 : 4;
    int start = 14 + headerLength;
    // OpenCV gives only colors, so it is handed a palette in which each color is its own index.
    byte[] ramp = new byte[256 * entryBytes];
    for (int i = 0; i < 256; i++) {
      Arrays.fill(ramp, i * entryBytes, i * entryBytes + 3, (byte) i);
    }
    boolean gray = true;
    for (int i = 0; i < palette.length; i++) {
      palette[i] = (int) fields.unsigned(start + (long) i * entryBytes, 3);
      gray &= palette[i] == 0x010101 * (palette.length == 2 ? 255 * i : i);
    }
    ByteBuffer head = ByteBuffer.wrap(fields.slice(0, start).copy()).order(ByteOrder.LITTLE_ENDIAN);
    head.putInt(10, start + ramp.length);
    if (headerLength != OS2_HEADER) {
      head.putInt(46, 0);
    }
    Bytes pixels = fields.slice(fields.u32(10), file.length() - fields.u32(10));
    Mat indices = reader.opaque(fields, stored, Bytes.of(head.array()), Bytes.of(ramp), pixels);
    return new MaskSamples(Channels.pick(indices, 0), gray ? null : palette);
  }

  private void requirePixels(Size stored) {
    long rowBytes = ((long) stored.width() * bits() + 31) / 32 * 4;
    boolean plainRows = compression() == UNCOMPRESSED || compression() == BIT_FIELDS;
    fields.require(fields.u32(10), plainRows ? rowBytes * stored.height() : fields.u32(34));
  }

  private long compression() {
    return headerLength == OS2_HEADER ? UNCOMPRESSED : fields.u32(30);
  }

  private int bits() {
    return fields.u16(headerLength == OS2_HEADER ? 24 : 28);
  }
}
