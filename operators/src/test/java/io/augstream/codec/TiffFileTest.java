package io.augstream.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_TIFF_COMPRESSION;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_TIFF_COMPRESSION_LZW;

import io.augstream.codec.Tiffs.Page;
import io.augstream.image.Bytes;
import io.augstream.image.RgbImage;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.opencv_core.Mat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TiffFileTest {
  private static int[] levels(byte[] file) {
    return Photos.levels(ImageFiles.decode(Bytes.of(file), Limits.DEFAULT));
  }

  private static void assertRejected(byte[] file, String... words) {
    assertThatThrownBy(() -> levels(file))
        .hasFieldOrPropertyWithValue("fault", Fault.UNREADABLE)
        .hasMessageContainingAll(words);
  }

  private static BufferedImage buffered(RgbImage picture) {
    int width = picture.size().width();
    int height = picture.size().height();
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    image.getRaster().setPixels(0, 0, width, height, Photos.levels(picture));
    return image;
  }

  private static Page gray(int width, int level) {
    long[] samples = new long[width];
    Arrays.fill(samples, level);
    return new Page(width, 1, 8, samples);
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16})
  void bandsOfGrayAreNoPictureHoweverTheyAreLaidOut(int bits) {
    for (int bands = 2; bands <= 5; bands++) {
      String[] words = {bands + " bands of " + bits + " bits", "minisblack"};
      Page page = new Page(2, bands, bits, new long[2 * bands]);
      assertRejected(page.file(), words);
      assertRejected(page.tag(Tiffs.EXTRA_SAMPLES, new int[bands - 1]).file(), words);
      assertRejected(page.tag(Tiffs.PLANAR, 2).file(), words);
      Page[] pages = new Page[bands];
      Arrays.setAll(pages, band -> new Page(1, 1, bits, band));
      assertRejected(Tiffs.of(pages), "a stack of " + bands);
    }
  }

  @Test
  void aStackMayShowOnlyInItsDescription() {
    assertRejected(gray(2, 9).tag(Tiffs.DESCRIPTION, "ImageJ=1.11a\nimages=12\n").file(), "stack");
    assertThat(levels(gray(2, 9).tag(Tiffs.DESCRIPTION, "ImageJ=1.11a\nimages=1\n").file()))
        .containsOnly(9);
  }

  @Test
  void pyramidsThumbnailsAndFramesOfColorGiveTheirFirstPage() {
    assertThat(levels(Tiffs.of(gray(4, 9), gray(2, 1), gray(1, 2)))).hasSize(12).containsOnly(9);
    assertThat(levels(Tiffs.of(gray(4, 9), gray(4, 1).tag(Tiffs.SUBFILE_TYPE, 4)))).containsOnly(9);
    Page first = new Page(1, 3, 8, 1, 2, 3).tag(Tiffs.PHOTOMETRIC, 2);
    Page second = new Page(1, 3, 8, 4, 5, 6).tag(Tiffs.PHOTOMETRIC, 2);
    assertThat(levels(Tiffs.of(first, second))).containsExactly(1, 2, 3);
    assertRejected(Tiffs.of(gray(1, 1).tag(Tiffs.SUBFILE_TYPE, 1), gray(4, 9)), "preview");
  }

  @Test
  void floatsMayOnlyOvershootZeroAndOneALittle() {
    assertThat(levels(Page.ofFloats(1, 3, -0.1, 0.2, 1.1).tag(Tiffs.PHOTOMETRIC, 2).file()))
        .containsExactly(0, 51, 255);
    assertRejected(Page.ofFloats(2, 1, 0, 10).file(), "floats from 0.0 to 10.0");
    assertRejected(Page.ofFloats(2, 1, -1, 1).file(), "floats from -1.0 to 1.0");
    assertRejected(Page.ofFloats(2, 1, 0.5, Double.NaN).file(), "NaN");
    Page planes = Page.ofFloats(1, 3, 0, 0, 255).tag(Tiffs.PHOTOMETRIC, 2).tag(Tiffs.PLANAR, 2);
    assertRejected(planes.file(), "floats from 0.0 to 255.0");
  }

  @Test
  void otherNumbersThatAreNoLightAreNamed() {
    assertRejected(new Page(1, 1, 16, 5).tag(Tiffs.SAMPLE_FORMAT, 2).file(), "signed 16-bit");
    assertRejected(new Page(1, 1, 32, 5).file(), "unsigned 32-bit");
    assertRejected(new Page(1, 1, 64, 5).tag(Tiffs.SAMPLE_FORMAT, 6).file(), "complex");
    assertRejected(new Page(1, 3, 8, 5, 5, 5).tag(Tiffs.PHOTOMETRIC, 8).file(), "Lab");
    assertRejected(gray(2, 1).tag(Tiffs.PHOTOMETRIC, 32_803).file(), "32803");
  }

  @ParameterizedTest
  @ValueSource(strings = {"LZW", "ZLib", "Deflate", "PackBits"})
  void compressedStripsAndTilesGiveTheirPixelsBack(String compression) {
    Random random = new Random(1);
    for (int i = 0; i < 20; i++) {
      RgbImage photo = Photos.of(random.nextInt(1, 400), random.nextInt(1, 40), i);
      Arrays.fill(photo.pixels(), 0, random.nextInt(photo.pixels().length), (byte) i);
      assertThat(levels(Tiffs.compressed(buffered(photo), compression, i % 2 == 0)))
          .isEqualTo(Photos.levels(photo));
    }
  }

  @Test
  void libtiffsPredictorsAreUndoneAtEveryDepth() {
    RgbImage photo = Photos.of(150, 40, 1);
    try (PooledMat pool = new PooledMat()) {
      Mat rgb = pool.rgb(photo.size(), photo.pixels());
      try (PointerScope unused = new PointerScope()) {
        for (int depth : List.of(opencv_core.CV_8U, opencv_core.CV_16U, opencv_core.CV_32F)) {
          Mat deep = new Mat();
          double gain =
              depth == opencv_core.CV_8U ? 1 : depth == opencv_core.CV_16U ? 257 : 1 / 255.0;
          Channels.pick(rgb, 2, 1, 0).convertTo(deep, depth, gain, 0);
          byte[] file =
              ImageFiles.encode(
                  deep, ".tif", IMWRITE_TIFF_COMPRESSION, IMWRITE_TIFF_COMPRESSION_LZW);
          assertThat(levels(file)).isEqualTo(Photos.levels(photo));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"LZW", "ZLib", "PackBits", "JPEG"})
  void aStripThatCannotBeDecompressedIsReported(String compression) {
    RgbImage photo = Photos.of(200, 60, 1);
    byte[] file = Tiffs.compressed(buffered(photo), compression, false);
    assertThat(levels(file)).hasSameSizeAs(photo.pixels());
    // To PackBits these are nothing, and to JPEG markers that end the scan.
    for (int at = file.length - 420; at < file.length - 20; at++) {
      file[at] = (byte) (compression.equals("PackBits") ? 0x80 : at % 2 == 0 ? 0xFF : 0xD9);
    }
    assertRejected(file, "damaged", "strip or tile");
  }
}
