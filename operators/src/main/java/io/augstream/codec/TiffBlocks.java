package io.augstream.codec;

import io.augstream.image.Bytes;
import io.augstream.image.Size;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The strips or tiles of a TIFF page, decompressed row by row. OpenCV passes over a block that it
 * can't decompress, and delivers the picture with that part black.
 */
final class TiffBlocks {
  static final int TILE_WIDTH = 322;
  static final int TILE_HEIGHT = 323;

  private static final int COMPRESSION = 259;
  private static final int FILL_ORDER = 266;
  private static final int STRIP_OFFSETS = 273;
  private static final int ROWS_PER_STRIP = 278;
  private static final int STRIP_LENGTHS = 279;
  private static final int PLANAR_CONFIGURATION = 284;
  private static final int PREDICTOR = 317;
  private static final int TILE_OFFSETS = 324;
  private static final int TILE_LENGTHS = 325;
  private static final int JPEG_TABLES = 347;

  private static final int NONE = 1;
  private static final int LZW = 5;
  private static final int JPEG = 7;
  private static final int DEFLATE = 8;
  private static final int PACK_BITS = 32773;
  private static final int OLD_DEFLATE = 32946;
  private static final Set<Integer> EXPANDED = Set.of(NONE, LZW, DEFLATE, PACK_BITS, OLD_DEFLATE);

  /** JPEG in its two forms, JPEG 2000, WebP and JPEG XL. */
  private static final Set<Integer> LOSSY = Set.of(6, 7, 34712, 50001, 50002);

  /** The fax codes, JPEG in its two forms, and the schemes of NeXT and ThunderScan. */
  private static final Set<Integer> ON_OPEN_CV = Set.of(2, 3, 4, 6, 7, 32766, 32771, 32809);

  private final TiffPage page;
  private final TiffDirectory directory;
  private final FieldReader fields;
  private final Size size;
  final int compression;
  private final int planes;

  /** The pixels in a block's row, which may reach past the picture. */
  final int width;

  final int height;
  private final TiffDirectory.Numbers offsets;
  private final long[] lengths;

  /** Checks that every block lies within the file. */
  TiffBlocks(TiffPage page, Size size) {
    this.page = page;
    this.directory = page.directory();
    this.fields = directory.fields;
    this.size = size;
    compression = (int) directory.number(COMPRESSION, NONE);
    planes = directory.number(PLANAR_CONFIGURATION, 1) == 1 ? 1 : page.bands();
    long rows = directory.number(ROWS_PER_STRIP, 0);
    long stripHeight = rows < 1 || rows > size.height() ? size.height() : rows;
    width = (int) directory.number(TILE_WIDTH, size.width());
    height = (int) directory.number(TILE_HEIGHT, stripHeight);
    fields.requireSide(width);
    boolean tiled = directory.numbers(TILE_OFFSETS) != null;
    TiffDirectory.Numbers starts = directory.numbers(tiled ? TILE_OFFSETS : STRIP_OFFSETS);
    if (width < 1 || height < 1 || starts == null || starts.count() < count()) {
      throw fields.damaged("it lists too few strips or tiles for its size");
    }
    offsets = starts;
    lengths = lengths(directory.numbers(tiled ? TILE_LENGTHS : STRIP_LENGTHS));
  }

  /** Takes one row of a block, as stored. The array is reused, and may be changed. */
  interface RowConsumer {
    void accept(int plane, int x, int y, byte[] row);
  }

  /** The samples that a block has of each pixel. */
  int bands() {
    return page.bands() / planes;
  }

  /** 1 for none, 2 for differences of samples, 3 for differences of floats' bytes. */
  long predictor() {
    return compression == NONE || compression == PACK_BITS ? 1 : directory.number(PREDICTOR, 1);
  }

  boolean isLossy() {
    return LOSSY.contains(compression);
  }

  /** Whether OpenCV's libtiff is built with this compression. */
  boolean isForOpenCv() {
    return EXPANDED.contains(compression) || ON_OPEN_CV.contains(compression);
  }

  /** Whether {@link #forEachRow} knows this compression. */
  boolean canExpand() {
    // LZW from before TIFF 6.0 has its bits in the other order, which its first code shows.
    long first = offsets.get(0);
    boolean oldLzw = compression == LZW && fields.u8(first) == 0 && fields.u8(first + 1) % 2 == 1;
    return EXPANDED.contains(compression) && !oldLzw && directory.number(FILL_ORDER, 1) == 1;
  }

  void forEachRow(RowConsumer consumer) {
    byte[] row = new byte[(int) (((long) width * bands() * page.bits() + 7) / 8)];
    int block = 0;
    for (int plane = 0; plane < planes; plane++) {
      for (long top = 0; top < size.height(); top += height) {
        for (long x = 0; x < size.width(); x += width, block++) {
          long bottom = Math.min(top + height, size.height());
          try (InputStream rows = open(block)) {
            for (long y = top; y < bottom; y++) {
              if (rows.readNBytes(row, 0, row.length) < row.length) {
                throw new EOFException("it ends before its last row");
              }
              consumer.accept(plane, (int) x, (int) y, row);
            }
            if (rows instanceof InflaterInputStream) {
              // Deflate's checksum is at the end, after any rows that lie off the picture.
              long unused = rows.skip((top + height - bottom + 1) * row.length);
            }
          } catch (IOException cause) {
            throw compression == NONE
                ? fields.cutShort()
                : fields.damaged("in strip or tile " + block + ": " + cause.getMessage());
          }
        }
      }
    }
  }

  /** Each block as a whole JPEG file, with the tables that all share; none for other codes. */
  Stream<Bytes> jpegs() {
    TiffDirectory.Numbers tables = directory.numbers(JPEG_TABLES);
    return IntStream.range(0, compression == JPEG ? lengths.length : 0)
        .mapToObj(
            block -> {
              if (tables == null) {
                return fields.slice(offsets.get(block), lengths[block]);
              }
              // The tables' end marker and the block's start marker are left out.
              Bytes head = fields.slice(tables.position(), tables.count() - 2);
              Bytes body = fields.slice(offsets.get(block) + 2, lengths[block] - 2);
              ByteBuffer whole = ByteBuffer.allocate(head.length() + body.length());
              return Bytes.of(whole.put(head.buffer()).put(body.buffer()).array());
            });
  }

  private InputStream open(int block) {
    long start = offsets.get(block);
    if (start == 0) {
      throw fields.damaged("strip or tile " + block + " was never written");
    }
    // Some writers misstate the length of uncompressed rows, which the size gives anyway.
    Bytes bytes = fields.slice(start, compression == NONE ? rest(start) : lengths[block]);
    InputStream plain = new ByteArrayInputStream(bytes.array(), bytes.offset(), bytes.length());
    return switch (compression) {
      case NONE -> plain;
      case LZW -> new LzwStream(bytes);
      case PACK_BITS -> new PackBitsStream(bytes);
      default -> new InflaterInputStream(plain);
    };
  }

  private long count() {
    return planes * ((size.width() - 1L) / width + 1) * ((size.height() - 1L) / height + 1);
  }

  private long[] lengths(TiffDirectory.@Nullable Numbers stated) {
    fields.require(offsets.position(), count() * offsets.bytes());
    long[] all = new long[(int) count()];
    for (int i = 0; i < all.length; i++) {
      all[i] = stated == null || i >= stated.count() ? rest(offsets.get(i)) : stated.get(i);
      fields.require(offsets.get(i), all[i]);
    }
    return all;
  }

  private long rest(long position) {
    return fields.file().length() - position;
  }
}
