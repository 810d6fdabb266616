package io.augstream.codec;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** TIFFs with any tags and any number of pages, and TIFFs that the JDK has compressed. */
final class Tiffs {
  static final int SUBFILE_TYPE = 254;
  static final int PHOTOMETRIC = 262;
  static final int DESCRIPTION = 270;
  static final int PLANAR = 284;
  static final int SOFTWARE = 305;
  static final int COLOR_MAP = 320;
  static final int EXTRA_SAMPLES = 338;
  static final int SAMPLE_FORMAT = 339;

  private Tiffs() {}

  /** One uncompressed page, gray from black unless told otherwise. */
  static final class Page {
    private final Map<Integer, int[]> tags = new TreeMap<>();
    private final byte[] data;

    /** The samples are whole numbers of this many bits, which must fill each row's bytes. */
    Page(int width, int bands, int bits, long... samples) {
      data = new byte[samples.length * bits / 8];
      for (int at = 0; at < 8 * data.length; at++) {
        data[at / 8] |= (byte) ((samples[at / bits] >> (bits - 1 - at % bits) & 1) << (7 - at % 8));
      }
      tag(256, width).tag(257, samples.length / bands / width).tag(258, bits);
      tag(PHOTOMETRIC, 1).tag(277, bands);
    }

    static Page ofFloats(int width, int bands, double... samples) {
      long[] bits =
          Arrays.stream(samples).mapToLong(x -> Float.floatToIntBits((float) x)).toArray();
      return new Page(width, bands, 32, bits).tag(SAMPLE_FORMAT, 3);
    }

    Page tag(int tag, int... values) {
      tags.put(tag, values);
      return this;
    }

    Page tag(int tag, String text) {
      return tag(tag, (text + "\0\0\0\0").chars().toArray());
    }

    byte[] file() {
      return of(this);
    }
  }

  static byte[] of(Page... pages) {
    ByteBuffer file = ByteBuffer.allocate(1 << 16).order(ByteOrder.BIG_ENDIAN);
    int link = file.put(TestFiles.text("MM\0*")).position();
    file.putInt(0);
    for (Page page : pages) {
      int strips = page.tags.containsKey(PLANAR) ? page.tags.get(277)[0] : 1;
      int[] offsets = new int[strips];
      int[] lengths = new int[strips];
      Arrays.setAll(lengths, i -> page.data.length / strips);
      Arrays.setAll(offsets, i -> file.position() + i * lengths[0]);
      page.tag(273, offsets).tag(279, lengths);
      file.put(page.data);
      List<ByteBuffer> entries = new ArrayList<>();
      page.tags.forEach((tag, values) -> entries.add(entry(file, tag, values)));
      file.putInt(link, file.position()).putShort((short) entries.size());
      entries.forEach(entry -> file.put(entry.rewind()));
      link = file.position();
      file.putInt(0);
    }
    return Arrays.copyOf(file.array(), file.position());
  }

  /** Values that don't fit the entry are written to the file. */
  private static ByteBuffer entry(ByteBuffer file, int tag, int[] values) {
    boolean text = tag == DESCRIPTION || tag == SOFTWARE;
    ByteBuffer entry = ByteBuffer.allocate(12).putShort((short) tag);
    entry.putShort((short) (text ? 2 : 3)).putInt(values.length);
    ByteBuffer target = values.length <= 2 ? entry : file;
    if (values.length > 2) {
      entry.putInt(file.position());
    }
    for (int value : values) {
      if (text) {
        target.put((byte) value);
      } else {
        target.putShort((short) value);
      }
    }
    return entry;
  }

  /** Under one of the JDK's names for a compression, in strips or in tiles of 16 pixels. */
  static byte[] compressed(BufferedImage image, String compression, boolean tiled) {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
    ImageWriteParam settings = writer.getDefaultWriteParam();
    settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    settings.setCompressionType(compression);
    if (tiled) {
      settings.setTilingMode(ImageWriteParam.MODE_EXPLICIT);
      settings.setTiling(16, 16, 0, 0);
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, null), settings);
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
    return file.toByteArray();
  }
}
