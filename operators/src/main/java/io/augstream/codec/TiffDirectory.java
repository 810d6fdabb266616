package io.augstream.codec;

import io.augstream.image.Bytes;
import io.augstream.image.Orientation;
import io.augstream.sample.BadSampleException;
import org.jspecify.annotations.Nullable;

/** The first directory of a TIFF or BigTIFF structure, which is also the form of EXIF. */
final class TiffDirectory {
  static final int ORIENTATION = 274;

  private final Fields fields;

  /** The bytes of an offset: 4, or 8 in BigTIFF. */
  private final int word;

  private final long first;
  private final long entries;

  TiffDirectory(Bytes file) {
    fields = new Fields(file, ImageFormat.TIFF, file.at(0) == 'M');
    word = fields.u16(2) == 42 ? 4 : 8;
    long start = fields.unsigned(word, word);
    int countBytes = word == 4 ? 2 : 8;
    entries = fields.unsigned(start, countBytes);
    first = start + countBytes;
  }

  static boolean beginsAt(Bytes file) {
    return Fields.matches(file, 0, "II*\0")
        || Fields.matches(file, 0, "MM\0*")
        || Fields.matches(file, 0, "II+\0")
        || Fields.matches(file, 0, "MM\0+");
  }

  /** Damaged EXIF spoils no pixel, so viewers show such a file as it is stored. */
  static Orientation exifOrientation(Bytes exif) {
    int prefix = exif.length() >= 6 && Fields.matches(exif, 0, "Exif\0") ? 6 : 0;
    Bytes tiff = exif.slice(prefix, exif.length() - prefix);
    try {
      return beginsAt(tiff) ? new TiffDirectory(tiff).orientation() : Orientation.UPRIGHT;
    } catch (BadSampleException damaged) {
      return Orientation.UPRIGHT;
    }
  }

  Fields fields() {
    return fields;
  }

  Orientation orientation() {
    return Orientation.ofExif((int) number(ORIENTATION, 1));
  }

  long number(int tag, long absent) {
    Numbers numbers = numbers(tag);
    return numbers == null ? absent : numbers.get(0);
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
              case 1, 6 -> 1;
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
  record Numbers(Fields fields, long position, int bytes, long count) {
    long get(long index) {
      return fields.unsigned(position + index * bytes, bytes);
    }
  }
}
