package io.augstream.codec;

import static io.augstream.codec.TestFiles.bytes;
import static io.augstream.codec.TestFiles.chunk;
import static io.augstream.codec.TestFiles.join;
import static io.augstream.codec.TestFiles.png;
import static io.augstream.codec.TestFiles.text;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_WEBP_QUALITY;

import io.augstream.codec.Tiffs.Page;
import io.augstream.image.Bytes;
import io.augstream.image.Orientation;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskFilesTest {
  private static final Map<Integer, Integer> MAP = Map.of(0x000000, 0, 0x800001, 7, 0x028003, 9);
  private static final int[] COLORS = {0x028003, 0x000000, 0xE0E0C0, 0x800001};
  private static final RgbImage PAINTED =
      Photos.ofLevels(2, 2, 128, 3, 0, 0, 0, 224, 224, 192, 128, 0, 1);

  private static int[] ids(byte[] file) {
    ClassIds ids = ClassIds.decode(Bytes.of(file), Limits.DEFAULT);
    assertThat(ClassIds.sizeOf(Bytes.of(file), Limits.DEFAULT)).isEqualTo(ids.size());
    ByteBuffer numbers = ByteBuffer.wrap(ids.ids()).order(LITTLE_ENDIAN);
    return IntStream.range(0, (int) ids.size().pixels())
        .map(i -> ids.wide() ? numbers.getInt(4 * i) : numbers.get(i) & 0xFF)
        .toArray();
  }

  private static byte[] mapped(byte[] file, Map<Integer, Integer> map) {
    return ColorMasks.toClassIds(Bytes.of(file), map, Limits.DEFAULT).copy();
  }

  private static void assertRefused(byte[] file, String... words) {
    assertThatThrownBy(() -> ids(file))
        .hasFieldOrPropertyWithValue("fault", Fault.BAD_TARGETS)
        .hasMessageContainingAll(words);
  }

  /** Two by two pixels, with the indices 0 to 3. */
  private static byte[] indexed(String format, int bits) throws IOException {
    IndexColorModel palette =
        new IndexColorModel(bits, 1 << bits, Arrays.copyOf(COLORS, 256), 0, false, -1, 0);
    int type = bits == 8 ? BufferedImage.TYPE_BYTE_INDEXED : BufferedImage.TYPE_BYTE_BINARY;
    BufferedImage image = new BufferedImage(2, 2, type, palette);
    image.getRaster().setPixels(0, 0, 2, 2, new int[] {0, 1, 2, 3});
    return write(image, format);
  }

  private static byte[] write(BufferedImage image, String format) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    assertThat(ImageIO.write(image, format, file)).isTrue();
    return file.toByteArray();
  }

  @Test
  void aGrayTiffOfAnyDepthIsNeverScaled() {
    for (int bits = 1; bits <= 16; bits++) {
      long top = (1L << bits) - 1;
      long[] row = {0, 1, top, top / 2, 1, 0, 0, top};
      assertThat(ids(new Page(8, 1, bits, row).file()))
          .containsExactly(LongStream.of(row).mapToInt(id -> (int) id).toArray());
    }
  }

  @Test
  void aTiffMayHoldWideIntegersOrWholeFloats() {
    for (int bits : new int[] {32, 64}) {
      assertThat(ids(new Page(3, 1, bits, 70_000, -1, 2).tag(Tiffs.SAMPLE_FORMAT, 2).file()))
          .containsExactly(70_000, -1, 2);
      assertRefused(new Page(1, 1, bits, 3_000_000_000L).file(), "no class ids");
    }
    assertThat(ids(Page.ofFloats(2, 1, 0, 300).file())).containsExactly(0, 300);
    assertRefused(Page.ofFloats(2, 1, 0, 0.5).file(), "fractions");
    assertRefused(Page.ofFloats(2, 1, 0, Double.NaN).file(), "NaN");
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "tiff", "bmp"})
  void aPaletteGivesItsIndicesOrUnderAMapTheIdsOfItsColors(String format) throws IOException {
    for (int bits : new int[] {4, 8}) {
      assertThat(ids(indexed(format, bits))).containsExactly(0, 1, 2, 3);
      assertThat(ids(mapped(indexed(format, bits), MAP))).containsExactly(9, 0, 255, 7);
    }
  }

  @Test
  void aGrayFileHoldsIdsWithOrWithoutAMap() throws IOException {
    BufferedImage gray = new BufferedImage(3, 1, BufferedImage.TYPE_BYTE_GRAY);
    gray.getRaster().setPixels(0, 0, 3, 1, new int[] {0, 1, 20});
    for (byte[] file :
        List.of(
            write(gray, "bmp"),
            Tiffs.compressed(gray, "LZW", true),
            png(3, TestFiles.GRAY_ALPHA, 8, new int[] {0, 9, 1, 9, 20, 0}),
            join(text("P5 3 1 20\n"), bytes(0, 1, 20)),
            text("P2 3 1 1000\n0 1 20\n"))) {
      assertThat(ids(file)).containsExactly(0, 1, 20);
      assertThat(mapped(file, MAP)).isEqualTo(file);
    }
    assertThat(ids(TestFiles.losslessWebp(Photos.ofLevels(2, 1, 1, 1, 20, 20, 20))))
        .containsExactly(1, 20);
  }

  @Test
  void oneBitIsZeroOrOne() throws IOException {
    BufferedImage bits = new BufferedImage(3, 1, BufferedImage.TYPE_BYTE_BINARY);
    bits.getRaster().setPixels(0, 0, 3, 1, new int[] {0, 1, 1});
    assertThat(ids(write(bits, "bmp"))).containsExactly(0, 1, 1);
    assertThat(ids(text("P1 3 1\n100"))).containsExactly(0, 1, 1);
    Page fromWhite = new Page(8, 1, 1, 0, 1, 1, 0, 0, 0, 0, 0).tag(Tiffs.PHOTOMETRIC, 0);
    assertRefused(fromWhite.file(), "miniswhite");
    assertThat(ids(fromWhite.tag(Tiffs.SOFTWARE, "tifffile.py").file())).startsWith(0, 1, 1, 0);
  }

  @Test
  void colorsNeedAMapAndAreReadByIt() {
    int[] levels = Photos.levels(PAINTED);
    int[] rgba = IntStream.range(0, 16).map(i -> i % 4 == 3 ? i : levels[i - i / 4]).toArray();
    for (byte[] file :
        List.of(
            ImageFiles.png(PAINTED),
            png(2, TestFiles.RGBA, 8, rgba),
            png(2, TestFiles.RGB, 16, Arrays.stream(levels).map(level -> 257 * level).toArray()),
            TestFiles.tiff(LITTLE_ENDIAN, 2, 4, 8, rgba, Tiffs.EXTRA_SAMPLES, 2),
            TestFiles.bmp(PAINTED),
            TestFiles.losslessWebp(PAINTED),
            join(text("P6 2 2 255\n"), PAINTED.pixels()))) {
      assertRefused(file, "colours", "--label-map FILE");
      assertThat(ids(mapped(file, MAP))).containsExactly(9, 0, 255, 7);
    }
  }

  @Test
  void aMapMayHaveWideIdsAndNameTheBorderButMayLackNoColor() {
    byte[] file = ImageFiles.png(PAINTED);
    assertThat(ids(mapped(file, Map.of(0, 0, 0x800001, 65_535, 0x028003, 256, 0xE0E0C0, 4))))
        .containsExactly(256, 0, 4, 65_535);
    assertThatThrownBy(() -> mapped(file, Map.of(0, 0, 0x028003, 1)))
        .hasFieldOrPropertyWithValue("fault", Fault.BAD_TARGETS)
        .hasMessageContainingAll("128,0,1", "x 1, y 1");
  }

  @Test
  void lossyFilesAndStacksAreRefused() {
    RgbImage black = RgbImage.black(new Size(16, 16));
    assertRefused(ImageFiles.jpeg(black, 100), "JPEG", "lossy");
    assertRefused(TestFiles.encode(black, ".webp", IMWRITE_WEBP_QUALITY, 90), "WebP", "lossy");
    BufferedImage gray = new BufferedImage(16, 16, BufferedImage.TYPE_BYTE_GRAY);
    assertRefused(Tiffs.compressed(gray, "JPEG", false), "TIFF", "lossy");
    assertRefused(Tiffs.of(new Page(1, 1, 8, 1), new Page(1, 1, 8, 2)), "stack of 2");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void aMaskIsTurnedByItsOwnTagAsAPictureIs(int tag) {
    int[] stored = {1, 2, 3, 4, 5, 6};
    int[] rgb = Arrays.stream(stored).flatMap(id -> IntStream.of(id, id, id)).toArray();
    int[] upright = Photos.levels(Photos.turned(Photos.ofLevels(3, rgb), Orientation.ofExif(tag)));
    byte[] exif = chunk("eXIf", TestFiles.exif(BIG_ENDIAN, tag));
    Map<Integer, Integer> grays =
        Map.of(0x010101, 1, 0x020202, 2, 0x030303, 3, 0x040404, 4, 0x050505, 5, 0x060606, 6);
    for (byte[] file :
        List.of(
            png(3, TestFiles.GRAY, 8, stored, exif),
            TestFiles.tiff(BIG_ENDIAN, 3, 1, 16, stored, TiffDirectory.ORIENTATION, tag),
            mapped(png(3, TestFiles.RGB, 8, rgb, exif), grays))) {
      assertThat(ids(file)).isEqualTo(IntStream.range(0, 6).map(i -> upright[3 * i]).toArray());
      assertThat(ClassIds.isTurnedUpright(Bytes.of(file), Limits.DEFAULT)).isEqualTo(tag > 1);
    }
  }
}
