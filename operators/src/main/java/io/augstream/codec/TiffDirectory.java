package io.augstream.codec;

import io.augstream.image.Bytes;
import io.augstream.image.Orientation;
import io.augstream.sample.BadSampleException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A directory of a TIFF or BigTIFF structure, which is also the form of EXIF. */
final class TiffDirectory {
  static final int ORIENTATION = 274;

  final FieldReader fields;

  /** The bytes of an offset: 4, or 8 in BigTIFF. */
  private final int word;

  private final long first;
  private final long entries;

  private TiffDirectory(FieldReader fields, int word, long start) {
    this.fields = fields;
    this.word = word;
    int countBytes = word == 4 ? 2 : 8;
    entries = fields.unsigned(start, countBytes);
    first = start + countBytes;
  }

  static TiffDirectory first(Bytes file) {
    FieldReader fields = new FieldReader(file, ImageFormat.TIFF, file.at(0) == 'M');
    int word = fields.u16(2) == 42 ? 4 : 8;
    return new TiffDirectory(fields, word, fields.unsigned(word, word));
  }

  /** The next page's directory, or null after the last. */
  @Nullable TiffDirectory next() {
    requireWhole();
    long start = fields.unsigned(first + entries * entryBytes(), word);
    return start == 0 || start + (word == 4 ? 2 : 8) == first
        ? null
        : new TiffDirectory(fields, word, start);
  }

  static boolean beginsAt(Bytes file) {
    return file.matches(0, "II*\0")
        || file.matches(0, "MM\0*")
        || file.matches(0, "II+\0")
        || file.matches(0, "MM\0+");
  }

  /** Damaged EXIF spoils no pixel, so viewers show such a file as it is stored. */
  static Orientation exifOrientation(Bytes exif) {
    int prefix = exif.length() >= 6 && exif.matches(0, "Exif\0") ? 6 : 0;
    Bytes tiff = exif.slice(prefix, exif.length() - prefix);
    try {
      return beginsAt(tiff) ? first(tiff).orientation() : Orientation.UPRIGHT;
    } catch (BadSampleException damaged) {
      return Orientation.UPRIGHT;
    }
  }

  /** EXIF that says nothing but this: one directory of one entry, a 16-bit number. */
  static byte[] exif(Orientation orientation) {
    ByteBuffer exif = ByteBuffer.allocate(26).put("MM\0*".getBytes(StandardCharsets.US_ASCII));
    exif.putInt(8).putShort((short) 1).putShort((short) ORIENTATION).putShort((short) 3).putInt(1);
    return exif.putShort((short) orientation.exif()).array();
  }

  Orientation orientation() {
    return Orientation.ofExif((int) number(ORIENTATION, 1));
  }

  long number(int tag, long absent) {
    Numbers numbers = numbers(tag);
    return numbers == null ? absent : numbers.get(0);
  }

  /** The tag's text; empty if it has none, or if the text lies outside the file. */
  String text(int tag) {
    Numbers letters = numbers(tag);
    if (letters == null || !fields.holds(letters.position(), letters.count())) {
      return "";
    }
    Bytes text = fields.slice(letters.position(), letters.count());
    return new String(text.array(), text.offset(), text.length(), StandardCharsets.ISO_8859_1);
  }

  /** Checks that the entries, and the link to the next directory after them, are all there. */
  void requireWhole() {
    fields.require(first, entries);
    fields.require(first, entries * entryBytes() + word);
  }

  /** The tag's whole numbers, or null if it has none. */
  @Nullable Numbers numbers(int tag) {
    for (long i = 0; i < entries; i++) {
      long entry = first + i * entryBytes();
      if (fields.u16(entry) == tag) {
        int bytes =
            switch (fields.u16(entry + 2)) {
              case 1, 2, 6, 7 -> 1;
              case 3, 8 -> 2;
              case 4, 9 -> 4;
              case 16, 17 -> 8;
              default -> 0;
            };
        long count = fields.unsigned(entry + 4, word);
        if (bytes == 0 || count <= 0) {
          return null;
        }
        long value = entry + 4 + word;
        return new Numbers(
            fields, count <= word / bytes ? value : fields.unsigned(value, word), bytes, count);
      }
    }
    return null;
  }

  private int entryBytes() {
    return 4 + 2 * word;
  }

  /** Where a tag's numbers are, and how many bytes each takes. */
  record Numbers(FieldReader fields, long position, int bytes, long count) {
    long get(long index) {
      return fields.unsigned(position + index * bytes, bytes);
    }
  }
}
