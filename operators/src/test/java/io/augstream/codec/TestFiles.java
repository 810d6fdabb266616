package io.augstream.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_BMP_COMPRESSION;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_JPEG_PROGRESSIVE;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_WEBP_QUALITY;

import io.augstream.image.RgbImage;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Image files of every kind, made on the spot. PNG and TIFF are written by hand, bit for bit. */
public final class TestFiles {
  public static final int GRAY = 0;
  public static final int RGB = 2;
  public static final int PALETTE = 3;
  public static final int GRAY_ALPHA = 4;
  public static final int RGBA = 6;

  private TestFiles() {}

  /** Encodes on OpenCV, with its pairs of setting and value. */
  public static byte[] encode(RgbImage image, String extension, int... settings) {
    return ImageFiles.encode(image, extension, settings);
  }

  public static byte[] progressive(RgbImage image) {
    return encode(image, ".jpg", IMWRITE_JPEG_PROGRESSIVE, 1);
  }

  public static byte[] losslessWebp(RgbImage image) {
    return encode(image, ".webp", IMWRITE_WEBP_QUALITY, 101);
  }

  public static byte[] bmp(RgbImage image) {
    return encode(image, ".bmp", IMWRITE_BMP_COMPRESSION, 0);
  }

  /** A PNG of these samples, with extra chunks before its data. */
  public static byte[] png(int width, int type, int bits, int[] samples, byte[]... chunks) {
    int perRow = width * new int[] {1, 0, 3, 1, 2, 0, 4}[type];
    int height = samples.length / perRow;
    int rowBytes = 1 + (perRow * bits + 7) / 8;
    byte[] rows = new byte[height * rowBytes];
    for (int i = 0; i < samples.length; i++) {
      for (int bit = 0; bit < bits; bit++) {
        int at = 8 * (i / perRow * rowBytes + 1) + i % perRow * bits + bit;
        rows[at / 8] |= (byte) ((samples[i] >> (bits - 1 - bit) & 1) << (7 - at % 8));
      }
    }
    Deflater deflater = new Deflater();
    deflater.setInput(rows);
    deflater.finish();
    byte[] packed = new byte[rows.length * 2 + 64];
    int length = deflater.deflate(packed);
    deflater.end();
    return join(
        pngHead(width, height, type, bits),
        join(chunks),
        chunk("IDAT", Arrays.copyOf(packed, length)),
        chunk("IEND"));
  }

  public static byte[] pngHead(int width, int height, int type, int bits) {
    ByteBuffer header = ByteBuffer.allocate(13).putInt(width).putInt(height);
    return join(
        text("\u0089PNG\r\n\u001A\n"),
        chunk("IHDR", header.put((byte) bits).put((byte) type).array()));
  }

  public static byte[] chunk(String name, byte... data) {
    byte[] body = join(text(name), data);
    CRC32 checksum = new CRC32();
    checksum.update(body);
    ByteBuffer chunk = ByteBuffer.allocate(body.length + 8).putInt(data.length).put(body);
    return chunk.putInt((int) checksum.getValue()).array();
  }

  /** A palette whose entry i is (i, 255 - i, 7). */
  public static byte[] palette(int entries) {
    int[] levels = IntStream.range(0, entries).flatMap(i -> IntStream.of(i, 255 - i, 7)).toArray();
    return chunk("PLTE", bytes(levels));
  }

  /** An uncompressed TIFF of 8-bit or 16-bit samples. Tags are pairs of number and value. */
  public static byte[] tiff(
      ByteOrder order, int width, int channels, int bits, int[] samples, int... tags) {
    Map<Integer, Integer> all = new TreeMap<>();
    int height = samples.length / channels / width;
    all.putAll(Map.of(256, width, 257, height, 258, bits, 262, channels < 3 ? 1 : 2));
    all.putAll(Map.of(273, 256, 277, channels, 278, height, 279, samples.length * bits / 8));
    for (int i = 0; i < tags.length; i += 2) {
      all.put(tags[i], tags[i + 1]);
    }
    ByteBuffer file = ByteBuffer.allocate(256 + samples.length * bits / 8).order(order);
    file.put(directory(order, all)).position(256);
    for (int sample : samples) {
      if (bits == 8) {
        file.put((byte) sample);
      } else {
        file.putShort((short) sample);
      }
    }
    return file.array();
  }

  public static byte[] exif(ByteOrder order, int orientation) {
    return directory(order, Map.of(TiffDirectory.ORIENTATION, orientation));
  }

  /** The JPEG with an EXIF segment after its start marker. */
  public static byte[] withExif(byte[] jpeg, byte[] exif) {
    int length = exif.length + 8;
    return join(
        bytes(0xFF, 0xD8, 0xFF, 0xE1, length >> 8, length),
        text("Exif\0\0"),
        exif,
        Arrays.copyOfRange(jpeg, 2, jpeg.length));
  }

  /** A whole JPEG with its end marker lost, or with other bytes before or after it. */
  public static List<byte[]> withEveryEnding(byte[] jpeg) {
    byte[] body = Arrays.copyOf(jpeg, jpeg.length - 2);
    return List.of(
        body,
        join(body, bytes(0xFF)),
        join(body, new byte[4000]),
        join(body, text("bytes that no code needs"), bytes(0xFF, 0xD9)),
        join(jpeg, text("a camera's notes"), bytes(0xFF, 0xC0)),
        join(jpeg, ImageFiles.jpeg(Photos.of(9, 9, 2), 80)));
  }

  /** A lossless WebP in the extended container, with an EXIF chunk. */
  public static byte[] webpWithExif(RgbImage image, byte[] exif) {
    byte[] simple = losslessWebp(image);
    ByteBuffer file = ByteBuffer.allocate(simple.length + 26 + exif.length);
    file.order(ByteOrder.LITTLE_ENDIAN).put(text("RIFF")).putInt(file.capacity() - 8);
    file.put(text("WEBPVP8X")).putInt(10).putInt(8);
    file.putShort((short) (image.size().width() - 1)).put((byte) 0);
    file.putShort((short) (image.size().height() - 1)).put((byte) 0);
    file.put(simple, 12, simple.length - 12).put(text("EXIF")).putInt(exif.length);
    return file.put(exif).array();
  }

  public static byte[] join(byte[]... parts) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(joined::writeBytes);
    return joined.toByteArray();
  }

  public static byte[] bytes(int... values) {
    byte[] bytes = new byte[values.length];
    for (int i = 0; i < values.length; i++) {
      bytes[i] = (byte) values[i];
    }
    return bytes;
  }

  public static byte[] text(String text) {
    return text.getBytes(ISO_8859_1);
  }

  /** Where the first marker with this code begins. */
  public static int marker(byte[] jpeg, int code) {
    return new String(jpeg, ISO_8859_1).indexOf("\u00FF" + (char) code);
  }

  private static byte[] directory(ByteOrder order, Map<Integer, Integer> tags) {
    ByteBuffer tiff = ByteBuffer.allocate(14 + 12 * tags.size()).order(order);
    tiff.put(text(order.equals(ByteOrder.BIG_ENDIAN) ? "MM" : "II")).putShort((short) 42);
    tiff.putInt(8).putShort((short) tags.size());
    tags.forEach(
        (tag, value) ->
            tiff.putShort(tag.shortValue())
                .putShort((short) 3)
                .putInt(1)
                .putShort(value.shortValue())
                .putShort((short) 0));
    return tiff.array();
  }
}
