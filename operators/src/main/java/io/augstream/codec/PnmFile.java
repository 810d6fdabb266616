package io.augstream.codec;

import static org.bytedeco.opencv.global.opencv_core.CV_16UC;
import static org.bytedeco.opencv.global.opencv_core.CV_8U;

import io.augstream.image.Bytes;
import io.augstream.image.Orientation;
import io.augstream.image.Size;
import io.augstream.sample.Limits;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.ShortPointer;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * The first image of a PBM, PGM or PPM file, binary or plain. OpenCV's reader is not used, since it
 * does not scale a binary file by its maximum value.
 */
final class PnmFile implements ImageFile {
  /** The magic number alone would also match text, so a comment or a width must follow it. */
  private static final Pattern SIGNATURE = Pattern.compile("P[1-6]\\s*(#|\\s\\d+[\\s#]+[\\d#])");

  private static final int SIGNATURE_BYTES = 64;

  private final Bytes file;
  private final FieldReader fields;
  private final boolean plain;
  private final boolean bitmap;
  private final int channels;
  private final long width;
  private final long height;
  private final long maximum;
  private final int rasterStart;
  private int position = 2;

  PnmFile(Bytes file) {
    this.file = file;
    this.fields = new FieldReader(file, ImageFormat.PNM, true);
    int kind = file.at(1) - '0';
    plain = kind <= 3;
    bitmap = kind % 3 == 1;
    channels = kind % 3 == 0 ? 3 : 1;
    width = number();
    height = number();
    maximum = bitmap ? 1 : number();
    if (maximum < 1 || maximum > 0xFFFF) {
      throw fields.damaged("its maximum value is " + maximum + ", and not from 1 to 65535");
    }
    skipComment();
    rasterStart = position + 1;
  }

  static boolean beginsAt(Bytes file) {
    int length = Math.min(file.length(), SIGNATURE_BYTES);
    return file.matches(0, "P")
        && SIGNATURE
            .matcher(new String(file.array(), file.offset(), length, StandardCharsets.ISO_8859_1))
            .lookingAt();
  }

  @Override
  public ImageHeader header(Limits limits) {
    return fields.header(width, height, Orientation.UPRIGHT, limits);
  }

  @Override
  public ByteBuffer decode(OpenCvReader reader, Size stored) {
    requireRaster();
    Mat picture = reader.picture(stored);
    BytePointer pixels = picture.data();
    if (!plain && channels == 3 && maximum == 0xFF) {
      pixels.put(file.array(), file.offset() + rasterStart, (int) (3 * stored.pixels()));
      return picture.createBuffer();
    }
    byte[] levels = new byte[(int) maximum + 1];
    for (int value = 0; value < levels.length; value++) {
      levels[value] = (byte) Math.rint((double) value / maximum * 255); // as Pillow rounds
    }
    byte[] rgb = new byte[Math.multiplyExact(3, stored.width())];
    forEachRow(
        (row, y) -> {
          for (int i = 0; i < rgb.length; i++) {
            rgb[i] = levels[row[channels == 3 ? i : i / 3] & 0xFFFF];
          }
          pixels.position((long) y * rgb.length).put(rgb, 0, rgb.length);
        });
    return picture.createBuffer();
  }

  @Override
  public MaskSamples decodeMask(OpenCvReader reader, Size stored) {
    requireRaster();
    Mat values = new Mat(stored.height(), stored.width(), CV_16UC(channels));
    ShortPointer rows = new ShortPointer(values.data());
    forEachRow((row, y) -> rows.position((long) y * row.length).put(row, 0, row.length));
    if (maximum <= 0xFF) {
      values.convertTo(values, CV_8U);
    }
    return MaskSamples.of(channels == 3 ? Channels.pick(values, 2, 1, 0) : values);
  }

  /** Before anything is allocated. A plain file takes at least a byte for each sample. */
  private void requireRaster() {
    long rowBytes =
        plain ? width * channels : bitmap ? (width + 7) / 8 : width * channels * bytes();
    fields.require(rasterStart, rowBytes * height);
  }

  private int bytes() {
    return maximum > 0xFF ? 2 : 1;
  }

  /** Gives each row's samples, in which 0 is black, in an array that is reused. */
  private void forEachRow(ObjIntConsumer<short[]> consumer) {
    short[] row = new short[(int) width * channels];
    position = rasterStart;
    for (int y = 0; y < height; y++) {
      for (int i = 0; i < row.length; i++) {
        long value = bitmap ? 1 - bit(i) : plain ? number() : binary();
        if (value > maximum) {
          throw fields.damaged("it has a value of " + value + ", above its maximum of " + maximum);
        }
        row[i] = (short) value;
      }
      consumer.accept(row, y);
    }
  }

  private int binary() {
    int first = file.at(position++);
    return bytes() == 1 ? first : first << 8 | file.at(position++);
  }

  /** A bitmap's next pixel, which is 1 for black. */
  private int bit(int x) {
    if (!plain) {
      position += x % 8 == 0 ? 1 : 0;
      return file.at(position - 1) >> (7 - x % 8) & 1;
    }
    skipSpace();
    int digit = file.at(position++);
    if (digit != '0' && digit != '1') {
      throw fields.damaged("byte " + (position - 1) + " is neither 0 nor 1");
    }
    return digit - '0';
  }

  private long number() {
    skipSpace();
    long value = 0;
    for (; position < file.length(); position++) {
      int character = file.at(position);
      if (isSpace(character) || character == '#') {
        break;
      }
      if (character < '0' || character > '9' || value > Integer.MAX_VALUE) {
        throw fields.damaged("byte " + position + " is not part of a whole number that fits");
      }
      value = 10 * value + character - '0';
    }
    return value;
  }

  private void skipSpace() {
    for (skipComment(); isSpace(fields.u8(position)); skipComment()) {
      position++;
    }
  }

  /** Stops on the line's end. */
  private void skipComment() {
    if (fields.u8(position) == '#') {
      while (fields.u8(position) != '\n' && fields.u8(position) != '\r') {
        position++;
      }
    }
  }

  private static boolean isSpace(int character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
  }
}
