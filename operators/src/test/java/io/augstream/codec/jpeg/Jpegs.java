package io.augstream.codec.jpeg;

import io.augstream.codec.Photos;
import io.augstream.codec.TestFiles;
import io.augstream.image.Bytes;
import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.sample.DecodeRoute;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.zip.CRC32C;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.plugins.jpeg.JPEGImageWriteParam;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/** Seeded baseline JPEGs, and the two ways to decode a window of one. */
public final class Jpegs {
  private Jpegs() {}

  /** The blocks across and down that each component has in an MCU, as two hexadecimal digits. */
  public enum Subsampling {
    GRAY(0x11),
    GRAY_IN_PAIRS(0x22),
    YCC_444(0x11, 0x11, 0x11),
    YCC_422(0x21, 0x11, 0x11),
    YCC_420(0x22, 0x11, 0x11),
    YCC_440(0x12, 0x11, 0x11),
    YCC_411(0x41, 0x11, 0x11),
    YCC_410(0x42, 0x11, 0x11),
    TALL_QUARTERS(0x14, 0x11, 0x11),
    THIRDS(0x31, 0x11, 0x11),
    YCC_422_IN_PAIRS(0x22, 0x12, 0x12),
    UNLIKE_CHROMAS(0x22, 0x21, 0x12),
    COARSE_LUMA(0x11, 0x22, 0x22);

    @SuppressWarnings("ImmutableEnumChecker") // never written
    private final int[] factors;

    Subsampling(int... factors) {
      this.factors = factors;
    }
  }

  /** Of any quality and grain, with or without restart markers and optimized tables. */
  public static byte[] any(Random random, Size size, Subsampling subsampling) {
    RgbImage image = Photos.of(size, random.nextLong(), new int[] {0, 12, 200}[random.nextInt(3)]);
    float quality = random.nextInt(4) == 0 ? 1 : random.nextFloat(0.05f, 1);
    int restarts = random.nextBoolean() ? 0 : random.nextInt(1, 12);
    return encode(image, subsampling, quality, restarts, random.nextBoolean());
  }

  public static byte[] any(Random random, Size size) {
    return any(random, size, Subsampling.values()[random.nextInt(Subsampling.values().length)]);
  }

  /** On the JDK's encoder, which takes any sampling factors. */
  public static byte[] encode(
      RgbImage image, Subsampling subsampling, float quality, int restarts, boolean optimized) {
    int[] factors = subsampling.factors;
    Size size = image.size();
    int type = factors.length == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR;
    BufferedImage picture = new BufferedImage(size.width(), size.height(), type);
    int[] levels = Photos.levels(image);
    int[] samples = new int[levels.length / 3 * factors.length];
    Arrays.setAll(samples, i -> levels[i * 3 / factors.length]);
    picture.getRaster().setPixels(0, 0, size.width(), size.height(), samples);

    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    JPEGImageWriteParam settings = new JPEGImageWriteParam(null);
    settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    settings.setCompressionQuality(quality);
    settings.setOptimizeHuffmanTables(optimized);
    IIOMetadata metadata =
        writer.getDefaultImageMetadata(new ImageTypeSpecifier(picture), settings);
    IIOMetadataNode tree =
        (IIOMetadataNode) metadata.getAsTree(metadata.getNativeMetadataFormatName());
    for (int i = 0; i < factors.length; i++) {
      IIOMetadataNode component =
          (IIOMetadataNode) tree.getElementsByTagName("componentSpec").item(i);
      component.setAttribute("HsamplingFactor", Integer.toString(factors[i] >> 4));
      component.setAttribute("VsamplingFactor", Integer.toString(factors[i] & 15));
    }
    if (restarts > 0) {
      IIOMetadataNode interval = new IIOMetadataNode("dri");
      interval.setAttribute("interval", Integer.toString(restarts));
      tree.getLastChild().insertBefore(interval, tree.getLastChild().getFirstChild());
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
      metadata.setFromTree(metadata.getNativeMetadataFormatName(), tree);
      writer.setOutput(out);
      writer.write(null, new IIOImage(picture, null, metadata), settings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      writer.dispose();
    }
    return file.toByteArray();
  }

  /** Files that bend T.81 in ways that libjpeg reads, by name. */
  public static Map<String, byte[]> quirks() {
    byte[] usual = encode(Photos.of(new Size(75, 53), 1, 30), Subsampling.YCC_422, 0.9f, 3, false);
    int start = scanStart(usual);
    byte[] zeroed = usual.clone();
    zeroed[start - 2] = 0;
    // The encoder writes its Huffman tables just before the restart interval and the scan.
    byte[] motion =
        TestFiles.join(
            Arrays.copyOf(usual, TestFiles.marker(usual, 0xC4)),
            Arrays.copyOfRange(usual, TestFiles.marker(usual, 0xDD), usual.length));
    return Map.of(
        "no spectral selection", zeroed,
        "no Huffman tables", motion,
        "zeros past a block's end", twoBlocks("750750"));
  }

  /**
   * A gray file of two blocks. Its DC code 0 takes two bits; its AC code 0 is sixteen zeros, and 10
   * a coefficient that takes three bits.
   */
  private static byte[] twoBlocks(String scan) {
    return HexFormat.of()
        .parseHex(
            "ffd8"
                + ("ffdb004300" + "08".repeat(64))
                + "ffc0000b080010000801011100"
                + ("ffc400140001" + "00".repeat(15) + "02")
                + ("ffc40015100101" + "00".repeat(14) + "f003")
                + "ffda0008010100003f00"
                + (scan + "ffd9"));
  }

  public static Rect anyWindow(Random random, Size size) {
    int x = random.nextInt(size.width());
    int y = random.nextInt(size.height());
    return new Rect(
        x, y, 1 + random.nextInt(size.width() - x), 1 + random.nextInt(size.height() - y));
  }

  /** A window's pixels, packed as {@link Rgb#packed} does, and how they were reached. */
  public record Window(int[] pixels, DecodeRoute route) {}

  public static Window decode(
      WindowDecoder decoder, byte[] file, byte @Nullable [] index, Rect window, int reduction) {
    BaselineJpeg jpeg = Objects.requireNonNull(BaselineJpeg.read(member(file)), "not covered");
    DecodeRoute route =
        decoder.decode(jpeg, index == null ? null : member(index), window, reduction);
    int count = (int) window.pixels();
    int[] pixels = new int[count + 256]; // reading may write some slack
    decoder.read(window, pixels, 0);
    return new Window(Arrays.stream(pixels, 0, count).map(p -> p & 0xFFFFFF).toArray(), route);
  }

  /** The same window, cut from a whole picture. */
  public static int[] cut(RgbImage whole, Rect window) {
    int[] pixels = new int[(int) window.pixels()];
    for (int i = 0; i < pixels.length; i++) {
      int x = window.x() + i % window.width();
      int y = window.y() + i / window.width();
      pixels[i] = new Rgb(whole.at(x, y, 0), whole.at(x, y, 1), whole.at(x, y, 2)).packed();
    }
    return pixels;
  }

  public static int scanStart(byte[] file) {
    return BaselineJpeg.read(Bytes.of(file)).scanStart;
  }

  public static int components(byte[] file) {
    return BaselineJpeg.read(Bytes.of(file)).components.size();
  }

  public static byte[] index(byte[] file) {
    return SeekIndex.build(Bytes.of(file)).orElseThrow();
  }

  /** Puts a changed index's own checksum right, as a forger would. */
  public static byte[] resealed(byte[] index) {
    CRC32C checksum = new CRC32C();
    checksum.update(index, 0, index.length - 4);
    ByteBuffer sealed = ByteBuffer.wrap(index.clone()).order(ByteOrder.LITTLE_ENDIAN);
    return sealed.putInt(index.length - 4, (int) checksum.getValue()).array();
  }

  /** Within a larger array, as a batch's members are, between bytes that would pass for codes. */
  public static Bytes member(byte[] file) {
    byte[] around = TestFiles.text("the neighbouring members of the batch");
    return new Bytes(TestFiles.join(around, file, around), around.length, file.length);
  }
}
