package io.augstream.codec.jpeg;

import io.augstream.image.Bytes;
import io.augstream.image.Size;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the segments before a JPEG's scan (ITU-T T.81, annex B). */
final class HeaderReader {
  private static final int BASELINE_FRAME = 0xC0;
  private static final int EXTENDED_FRAME = 0xC1;
  private static final int HUFFMAN_TABLES = 0xC4;
  private static final int START_OF_SCAN = 0xDA;
  private static final int QUANTIZERS = 0xDB;
  private static final int RESTART_INTERVAL = 0xDD;
  private static final int JFIF = 0xE0;
  private static final int ADOBE = 0xEE;
  private static final int COMMENT = 0xFE;
  private static final int MOST_BLOCKS = 10;

  /** Bit positions in the scan must fit an int. */
  private static final int LONGEST_FILE = 250 << 20;

  private final Bytes file;
  private final int[] @Nullable [] quantizers = new int[4][];

  /** The four DC tables, then the four AC tables. */
  private final @Nullable Bytes[] huffman = new Bytes[8];

  private @Nullable Bytes frame;
  private int restartInterval;
  private boolean jfif;
  private int adobeTransform = -1;

  HeaderReader(Bytes file) {
    this.file = file;
  }

  @Nullable BaselineJpeg read() {
    if (file.length() < 4 || file.length() > LONGEST_FILE || u16(file, 0) != 0xFFD8) {
      return null;
    }
    int at = 2;
    while (at + 4 <= file.length() && file.at(at) == 0xFF) {
      int marker = file.at(at + 1);
      if (marker == 0xFF) {
        at++;
        continue;
      }
      int length = u16(file, at + 2) - 2;
      if (length < 0 || length > file.length() - at - 4) {
        return null;
      }
      Bytes segment = file.slice(at + 4, length);
      at += 4 + length;
      if (marker == START_OF_SCAN) {
        return frame == null ? null : scan(frame, segment, at);
      } else if (!accept(marker, segment)) {
        return null;
      }
    }
    return null;
  }

  private boolean accept(int marker, Bytes segment) {
    switch (marker) {
      case BASELINE_FRAME, EXTENDED_FRAME -> {
        boolean first = frame == null;
        frame = segment;
        return first
            && segment.length() >= 9
            && segment.at(0) == 8
            && segment.length() == 6 + 3 * segment.at(5);
      }
      case HUFFMAN_TABLES -> {
        return readHuffmanTables(segment);
      }
      case QUANTIZERS -> {
        return readQuantizers(segment);
      }
      case RESTART_INTERVAL -> {
        restartInterval = segment.length() == 2 ? u16(segment, 0) : -1;
        return restartInterval >= 0;
      }
      case JFIF -> jfif |= segment.length() >= 14 && segment.matches(0, "JFIF\0");
      case ADOBE ->
          adobeTransform =
              segment.length() >= 12 && segment.matches(0, "Adobe")
                  ? segment.at(11)
                  : adobeTransform;
      default -> {}
    }
    return (marker & 0xF0) == 0xE0 || marker == COMMENT;
  }

  private boolean readQuantizers(Bytes segment) {
    for (int at = 0; at < segment.length(); ) {
      int width = 1 + (segment.at(at) >> 4);
      int slot = segment.at(at++) & 15;
      if (width > 2 || slot > 3 || at + 64 * width > segment.length()) {
        return false;
      }
      int[] table = new int[64];
      for (int k = 0; k < 64; k++, at += width) {
        table[k] = width == 1 ? segment.at(at) : u16(segment, at);
      }
      quantizers[slot] = table;
    }
    return true;
  }

  private boolean readHuffmanTables(Bytes segment) {
    for (int at = 0; at < segment.length(); ) {
      int kind = segment.at(at++);
      if ((kind & ~0x13) != 0 || at + 16 > segment.length()) {
        return false;
      }
      int symbols = 0;
      int unusedCodes = 1;
      for (int length = 0; length < 16 && unusedCodes > 0; length++) {
        symbols += segment.at(at + length);
        unusedCodes = 2 * unusedCodes - segment.at(at + length);
      }
      if (unusedCodes <= 0 || symbols > 256 || at + 16 + symbols > segment.length()) {
        return false; // the code of all ones is reserved
      }
      for (int i = 0; kind < 0x10 && i < symbols; i++) {
        if (segment.at(at + 16 + i) > 15) {
          return false;
        }
      }
      huffman[(kind >> 2) + (kind & 3)] = segment.slice(at, 16 + symbols);
      at += 16 + symbols;
    }
    return true;
  }

  private @Nullable BaselineJpeg scan(Bytes frame, Bytes scan, int start) {
    int count = frame.at(5);
    // Like libjpeg, this ignores the last three fields: some encoders leave them at zero.
    boolean whole = scan.length() == 4 + 2 * count && scan.at(0) == count;
    if (!whole
        || u16(frame, 1) == 0
        || u16(frame, 3) == 0
        || !(count == 1 || (count == 3 && isYCbCr(frame)))) {
      return null;
    }
    List<Component> components = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      Component component =
          component(frame.slice(6 + 3 * i, 3), scan.slice(1 + 2 * i, 2), count == 1);
      if (component == null) {
        return null;
      }
      components.add(component);
    }
    BaselineJpeg jpeg =
        new BaselineJpeg(
            file, new Size(u16(frame, 3), u16(frame, 1)), components, restartInterval, start);
    for (Component component : components) {
      if (jpeg.across % component.across() != 0 || jpeg.down % component.down() != 0) {
        return null;
      }
    }
    return jpeg.blocksPerMcu() <= MOST_BLOCKS ? jpeg : null;
  }

  private @Nullable Component component(Bytes inFrame, Bytes inScan, boolean alone) {
    int across = inFrame.at(1) >> 4;
    int down = inFrame.at(1) & 15;
    if (inFrame.at(0) != inScan.at(0)
        || across < 1
        || across > 4
        || down < 1
        || down > 4
        || inFrame.at(2) > 3
        || (inScan.at(1) & ~0x33) != 0) {
      return null;
    }
    int[] table = quantizers[inFrame.at(2)];
    Bytes dc = huffmanTable(inScan.at(1) >> 4);
    Bytes ac = huffmanTable(4 + (inScan.at(1) & 3));
    if (table == null || dc == null || ac == null) {
      return null;
    }
    // A scan of one component is not interleaved: each of its MCUs is one block.
    return new Component(alone ? 1 : across, alone ? 1 : down, table, dc, ac);
  }

  private @Nullable Bytes huffmanTable(int slot) {
    return huffman[slot] != null ? huffman[slot] : StandardTables.in(slot);
  }

  /** A JPEG does not state its color space; this is libjpeg's guess. */
  private boolean isYCbCr(Bytes frame) {
    if (jfif || adobeTransform >= 0) {
      return jfif || adobeTransform != 0;
    }
    return frame.at(6) != 'R' || frame.at(9) != 'G' || frame.at(12) != 'B';
  }

  private static int u16(Bytes bytes, int at) {
    return bytes.at(at) << 8 | bytes.at(at + 1);
  }
}
