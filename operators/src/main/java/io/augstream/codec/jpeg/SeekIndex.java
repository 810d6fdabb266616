package io.augstream.codec.jpeg;

import io.augstream.image.Bytes;
import io.augstream.sample.BadSampleException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The places where a JPEG's scan can be entered: a bit position and the DC predictors at every few
 * MCUs of each row. The format is in docs/seek-index.md.
 */
public final class SeekIndex {
  private static final int MAGIC = 0x4B454553; // "SEEK"
  private static final short VERSION = 1;
  private static final int HEADER_BYTES = 16;
  private static final int CHECKSUM_BYTES = 4;

  /** An entry is written for about this much of the scan, which keeps an index near 6% of it. */
  static final int SCAN_BYTES_PER_ENTRY = 160;

  private static final ThreadLocal<McuReader> READERS = ThreadLocal.withInitial(McuReader::new);

  private final ByteBuffer index;
  private final BaselineJpeg jpeg;
  private final int spacing;
  private final int entriesPerRow;
  private final int entryBytes;

  private SeekIndex(ByteBuffer index, BaselineJpeg jpeg, int spacing) {
    this.index = index;
    this.jpeg = jpeg;
    this.spacing = spacing;
    entriesPerRow = entriesPerRow(jpeg, spacing);
    entryBytes = entryBytes(jpeg);
  }

  /** The index of an image; empty if it is damaged, or the window decoder does not cover it. */
  public static Optional<byte[]> build(Bytes image) {
    BaselineJpeg jpeg = BaselineJpeg.read(image);
    if (jpeg == null) {
      return Optional.empty();
    }
    McuReader reader = READERS.get();
    try {
      reader.scan.load(jpeg);
      reader.open(jpeg);
      return Optional.of(write(jpeg, reader));
    } catch (BadSampleException e) {
      return Optional.empty(); // it is rejected, with the reason, when it is decoded
    } finally {
      if (reader.scan.isBloated()) {
        READERS.remove();
      }
    }
  }

  /** Whether this is a sound index of exactly this image. */
  public static boolean matches(Bytes image, Bytes index) {
    BaselineJpeg jpeg = BaselineJpeg.read(image);
    return jpeg != null && read(index, jpeg) != null;
  }

  /** Null unless the bytes are a whole index, of a version that we know, of exactly this file. */
  static @Nullable SeekIndex read(Bytes bytes, BaselineJpeg jpeg) {
    ByteBuffer index = bytes.buffer().order(ByteOrder.LITTLE_ENDIAN);
    if (bytes.length() < HEADER_BYTES || index.getInt() != MAGIC || index.getShort() != VERSION) {
      return null;
    }
    int spacing = index.getChar();
    int body = bytes.length() - CHECKSUM_BYTES;
    boolean sound =
        spacing > 0
            && bytes.length() == length(jpeg, spacing)
            && index.getInt() == jpeg.file.length()
            && index.getInt() == checksum(jpeg.file)
            && index.getInt(body) == checksum(bytes.slice(0, body));
    return sound ? new SeekIndex(index, jpeg, spacing) : null;
  }

  /** The last entry that is not after this MCU. */
  int entryOf(int mcu) {
    return mcu / jpeg.columns * entriesPerRow + mcu % jpeg.columns / spacing;
  }

  /** The MCU that an entry describes; for one past the last entry, the number of MCUs. */
  int mcu(int entry) {
    return entry / entriesPerRow * jpeg.columns + entry % entriesPerRow * spacing;
  }

  int position(int entry) {
    return index.getInt(HEADER_BYTES + entry * entryBytes);
  }

  /** As {@link McuReader#predictors} packs them. */
  long predictors(int entry) {
    long predictors = 0;
    for (int at = entryBytes - Short.BYTES; at >= Integer.BYTES; at -= Short.BYTES) {
      predictors = predictors << 16 | index.getChar(HEADER_BYTES + entry * entryBytes + at);
    }
    return predictors;
  }

  private static byte[] write(BaselineJpeg jpeg, McuReader reader) {
    int mcus = jpeg.mcus();
    int spacing =
        (int)
            Math.min(
                jpeg.columns,
                (long) SCAN_BYTES_PER_ENTRY * mcus / Math.max(1, reader.scan.bits() / 8) + 1);
    ByteBuffer index =
        ByteBuffer.allocate((int) length(jpeg, spacing)).order(ByteOrder.LITTLE_ENDIAN);
    index
        .putInt(MAGIC)
        .putShort(VERSION)
        .putShort((short) spacing)
        .putInt(jpeg.file.length())
        .putInt(checksum(jpeg.file));
    for (int row = 0; row < jpeg.rows; row++) {
      for (int column = 0; column < jpeg.columns; column += spacing) {
        reader.skipTo(row * jpeg.columns + column);
        reader.restartIfDue();
        index.putInt(reader.position());
        for (int i = 0; i < jpeg.components.size(); i++) {
          index.putShort((short) (reader.predictors() >> (16 * i)));
        }
      }
    }
    reader.skipTo(mcus); // an index vouches for the whole scan
    return index.putInt(checksum(new Bytes(index.array(), 0, index.position()))).array();
  }

  private static long length(BaselineJpeg jpeg, int spacing) {
    return HEADER_BYTES
        + (long) jpeg.rows * entriesPerRow(jpeg, spacing) * entryBytes(jpeg)
        + CHECKSUM_BYTES;
  }

  private static int entriesPerRow(BaselineJpeg jpeg, int spacing) {
    return (jpeg.columns - 1) / spacing + 1;
  }

  private static int entryBytes(BaselineJpeg jpeg) {
    return Integer.BYTES + Short.BYTES * jpeg.components.size();
  }

  private static int checksum(Bytes bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes.array(), bytes.offset(), bytes.length());
    return (int) crc.getValue();
  }
}
