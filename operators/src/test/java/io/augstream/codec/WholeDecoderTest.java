package io.augstream.codec;

import static io.augstream.codec.TestFiles.bytes;
import static io.augstream.codec.TestFiles.chunk;
import static io.augstream.codec.TestFiles.join;
import static io.augstream.codec.TestFiles.png;
import static io.augstream.codec.TestFiles.tiff;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_JPEG_OPTIMIZE;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_JPEG_RST_INTERVAL;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_TIFF_COMPRESSION;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_TIFF_COMPRESSION_LZW;

import io.augstream.image.Bytes;
import io.augstream.image.Orientation;
import io.augstream.image.RgbImage;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import java.awt.image.DataBuffer;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WholeDecoderTest {
  private static final RgbImage PHOTO = Photos.of(37, 23, 1);
  private static final int EXTRA_SAMPLES = 338;

  private static int[] levels(byte[] file) {
    return Photos.levels(ImageFiles.decode(Bytes.of(file), Limits.DEFAULT));
  }

  private static List<byte[]> jpegs() {
    return List.of(
        ImageFiles.jpeg(PHOTO, 90),
        TestFiles.progressive(PHOTO),
        TestFiles.encode(PHOTO, ".jpg", IMWRITE_JPEG_RST_INTERVAL, 2, IMWRITE_JPEG_OPTIMIZE, 1));
  }

  private static List<byte[]> losslessFiles() {
    return List.of(
        ImageFiles.png(PHOTO),
        TestFiles.losslessWebp(PHOTO),
        TestFiles.bmp(PHOTO),
        TestFiles.encode(PHOTO, ".tif", IMWRITE_TIFF_COMPRESSION, IMWRITE_TIFF_COMPRESSION_LZW),
        tiff(BIG_ENDIAN, 37, 3, 8, Photos.levels(PHOTO)));
  }

  @Test
  void losslessFormatsGiveTheirPixelsBack() {
    assertThat(losslessFiles())
        .allSatisfy(file -> assertThat(levels(file)).isEqualTo(Photos.levels(PHOTO)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void everyFormatIsTurnedUprightOnce(int value) {
    Orientation orientation = Orientation.ofExif(value);
    int[] stored = Photos.levels(PHOTO);
    byte[] jpeg = ImageFiles.jpeg(PHOTO, 90);
    for (ByteOrder order : List.of(BIG_ENDIAN, LITTLE_ENDIAN)) {
      byte[] exif = TestFiles.exif(order, value);
      for (byte[] file :
          List.of(
              png(37, TestFiles.RGB, 8, stored, chunk("eXIf", exif)),
              TestFiles.webpWithExif(PHOTO, exif),
              tiff(order, 37, 3, 8, stored, TiffDirectory.ORIENTATION, value))) {
        assertThat(levels(file)).isEqualTo(Photos.levels(Photos.turned(PHOTO, orientation)));
      }
      assertThat(levels(TestFiles.withExif(jpeg, exif)))
          .isEqualTo(
              Photos.levels(
                  Photos.turned(ImageFiles.decode(Bytes.of(jpeg), Limits.DEFAULT), orientation)));
    }
  }

  @Test
  void grayAndPalettesBecomeThreeChannels() {
    assertThat(levels(png(1, TestFiles.GRAY, 8, new int[] {128}))).containsExactly(128, 128, 128);
    assertThat(levels(png(1, TestFiles.GRAY, 2, new int[] {1}))).containsExactly(85, 85, 85);
    assertThat(levels(png(2, TestFiles.PALETTE, 8, new int[] {1, 255}, TestFiles.palette(256))))
        .containsExactly(1, 254, 7, 255, 0, 7);
  }

  @Test
  void sixteenBitsAreScaledToTheNearestLevel() {
    int[] deep = {65_535, 257 * 100 + 129, 200};
    assertThat(levels(png(1, TestFiles.RGB, 16, deep))).containsExactly(255, 101, 1);
    assertThat(levels(tiff(BIG_ENDIAN, 1, 3, 16, deep))).containsExactly(255, 101, 1);
  }

  @Test
  void aDeepTiffMayCountFromWhiteButMayNotLackSamples() {
    assertThat(levels(tiff(BIG_ENDIAN, 1, 1, 16, new int[] {257 * 55}, 262, 0))).containsOnly(200);
    assertThatThrownBy(() -> levels(tiff(BIG_ENDIAN, 2, 1, 16, new int[2], 262, 2)))
        .hasFieldOrPropertyWithValue("fault", Fault.UNREADABLE);
  }

  @Test
  void aTiffMayHaveTwoOrFourBits() {
    // Each file's one byte is read as a row of narrower samples.
    int[] row = {0b00_01_10_11};
    assertThat(levels(tiff(BIG_ENDIAN, 1, 1, 8, row, 256, 2, 258, 4)))
        .containsExactly(17, 17, 17, 187, 187, 187);
    assertThat(levels(tiff(BIG_ENDIAN, 1, 1, 8, row, 256, 2, 258, 2, 262, 0)))
        .containsExactly(255, 255, 255, 170, 170, 170);
  }

  @Test
  void aTiffThatOpenCvWouldMisreadIsRejected() {
    assertThatThrownBy(() -> levels(tiff(BIG_ENDIAN, 1, 1, 8, new int[1], 339, 2)))
        .hasMessageContaining("signed");
    assertThatThrownBy(() -> levels(tiff(BIG_ENDIAN, 1, 2, 8, new int[2], 262, 0, 338, 2)))
        .hasMessageContaining("alpha");
  }

  @Test
  void aDecodersFirstTransparentFileMayBeOneThatOpenCvRefuses() {
    assertThatThrownBy(() -> levels(tiff(BIG_ENDIAN, 1, 5, 8, new int[5], EXTRA_SAMPLES, 2)))
        .isInstanceOf(BadSampleException.class);
  }

  @Test
  void aDeepTiffMayKeepItsChannelsInPlanes() {
    int[] planes = IntStream.of(10, 20, 100, 110, 200, 210).map(level -> 257 * level).toArray();
    byte[] file = tiff(LITTLE_ENDIAN, 2, 3, 16, planes, 284, 2);
    // Three strips, whose offsets and lengths stand at 200 and 212 as 32-bit numbers.
    ByteBuffer tags = ByteBuffer.wrap(file).order(LITTLE_ENDIAN);
    tags.position(60).putShort((short) 4).putInt(3).putInt(200);
    tags.position(96).putShort((short) 4).putInt(3).putInt(212).position(200);
    IntStream.of(256, 260, 264, 4, 4, 4).forEach(tags::putInt);
    assertThat(levels(file)).containsExactly(10, 100, 200, 20, 110, 210);
  }

  @Test
  void transparencyIsLaidOverWhite() {
    int[] rgba = {255, 0, 0, 0, 255, 0, 0, 128};
    int[] deep = Arrays.stream(rgba).map(level -> 257 * level).toArray();
    int[] premultiplied = {0, 0, 0, 0, 128, 0, 0, 128};
    assertThat(
            List.of(
                png(2, TestFiles.RGBA, 8, rgba),
                png(2, TestFiles.RGBA, 16, deep),
                png(
                    2,
                    TestFiles.PALETTE,
                    1,
                    new int[] {0, 1},
                    chunk("PLTE", bytes(255, 0, 0, 255, 0, 0)),
                    chunk("tRNS", bytes(0, 128))),
                tiff(LITTLE_ENDIAN, 2, 4, 8, rgba),
                tiff(LITTLE_ENDIAN, 2, 4, 8, rgba, EXTRA_SAMPLES, 2),
                tiff(LITTLE_ENDIAN, 2, 4, 16, deep, EXTRA_SAMPLES, 2),
                tiff(LITTLE_ENDIAN, 2, 4, 8, premultiplied, EXTRA_SAMPLES, 1)))
        .allSatisfy(file -> assertThat(levels(file)).containsExactly(255, 255, 255, 255, 127, 127));
  }

  @Test
  void aTransparentLevelCountsByItsLowBitsAlsoInASinglePixel() {
    assertThat(levels(png(1, TestFiles.GRAY, 8, new int[] {9}, chunk("tRNS", bytes(1, 9)))))
        .containsOnly(255);
    assertThat(levels(png(1, TestFiles.GRAY, 8, new int[] {8}, chunk("tRNS", bytes(0, 9)))))
        .containsOnly(8);
  }

  @Test
  void anUnknownChunkMattersOnlyIfItIsCritical() {
    assertThat(levels(png(1, TestFiles.GRAY, 8, new int[] {9}, chunk("zzZz")))).containsOnly(9);
    assertThatThrownBy(() -> levels(png(1, TestFiles.GRAY, 8, new int[] {9}, chunk("ZzZz"))))
        .hasMessageContaining("critical chunk");
  }

  @Test
  void transparentGrayIsLaidOverWhite() {
    int[] grayAlpha = {9, 0, 85, 255};
    int[] deep = {9, 0, 85 * 257, 65_535};
    assertThat(
            List.of(
                png(2, TestFiles.GRAY_ALPHA, 8, grayAlpha),
                png(2, TestFiles.GRAY, 2, new int[] {2, 1}, chunk("tRNS", bytes(0, 2))),
                png(
                    2,
                    TestFiles.GRAY,
                    16,
                    new int[] {21_846, 21_845},
                    chunk("tRNS", bytes(85, 86))),
                png(
                    2,
                    TestFiles.RGB,
                    8,
                    new int[] {1, 2, 3, 85, 85, 85},
                    chunk("tRNS", bytes(0, 1, 0, 2, 0, 3))),
                tiff(LITTLE_ENDIAN, 2, 2, 8, grayAlpha, EXTRA_SAMPLES, 2),
                tiff(BIG_ENDIAN, 2, 2, 16, deep, EXTRA_SAMPLES, 2)))
        .allSatisfy(file -> assertThat(levels(file)).containsExactly(255, 255, 255, 85, 85, 85));
  }

  @Test
  void inkBecomesLight() throws IOException {
    // As Adobe stores them, 255 is no ink: this is full cyan, and half black.
    WritableRaster inks =
        WritableRaster.createInterleavedRaster(DataBuffer.TYPE_BYTE, 1, 1, 4, null);
    inks.setPixel(0, 0, new int[] {0, 255, 255, 128});
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
      writer.setOutput(out);
      writer.write(new IIOImage(inks, null, null));
    }
    int[] levels = levels(file.toByteArray());
    assertThat(levels[0]).isLessThan(3);
    assertThat(List.of(levels[1], levels[2])).allMatch(level -> Math.abs(level - 128) < 3);
  }

  @Test
  void aFileCutAnywhereIsRejected() {
    try (WholeDecoder decoder = new WholeDecoder()) {
      for (byte[] file : Stream.concat(jpegs().stream(), losslessFiles().stream()).toList()) {
        int needed = file.length - (file[0] == -1 ? 2 : 0);
        for (int length = 0; length < needed; length += length > needed - 300 ? 1 : 7) {
          Bytes cut = new Bytes(file, 0, length);
          assertThatThrownBy(
                  () -> decoder.decode(cut, ImageHeaders.read(cut, Limits.DEFAULT)),
                  "%s cut to %d of %d",
                  ImageHeaders.read(Bytes.of(file), Limits.DEFAULT).format(),
                  length,
                  file.length)
              .isInstanceOf(BadSampleException.class);
        }
      }
    }
  }

  @Test
  void aCutJpegIsRejectedWhateverWasPutAfterIt() {
    for (byte[] jpeg : jpegs()) {
      for (int lost : new int[] {40, 100, 200}) {
        byte[] cut = Arrays.copyOf(jpeg, jpeg.length - lost);
        assertThatThrownBy(() -> levels(join(cut, new byte[4000])))
            .hasFieldOrPropertyWithValue("fault", Fault.CUT_SHORT);
        assertThatThrownBy(
                () -> levels(join(cut, bytes(0xFF, 0xD9))), "%d of %d", lost, jpeg.length)
            .isInstanceOf(BadSampleException.class);
      }
    }
  }

  @Test
  void oneThreadsDamagedFileIsNotHeldAgainstAnothers() {
    byte[] whole = TestFiles.progressive(PHOTO);
    byte[] cut = join(Arrays.copyOf(whole, whole.length - 40), bytes(0xFF, 0xD9));
    int[] expected = levels(whole);
    IntStream.range(0, 400)
        .parallel()
        .forEach(
            i -> {
              assertThat(levels(whole)).isEqualTo(expected);
              assertThatThrownBy(() -> levels(cut)).hasMessageContaining("premature end");
            });
  }

  @Test
  void anEndlessRunOfScansIsRefused() {
    byte[] jpeg = TestFiles.progressive(PHOTO);
    byte[] scans = Arrays.copyOfRange(jpeg, TestFiles.marker(jpeg, 0xDA), jpeg.length - 2);
    byte[][] repeats = new byte[60][];
    Arrays.fill(repeats, scans);
    byte[] file = join(Arrays.copyOf(jpeg, jpeg.length - 2), join(repeats), bytes(0xFF, 0xD9));
    assertThatThrownBy(() -> levels(file)).hasMessageContaining("more scans than the limit");
  }

  @Test
  void aWholeJpegIsReadHoweverItEnds() {
    for (byte[] jpeg : jpegs()) {
      assertThat(TestFiles.withEveryEnding(jpeg))
          .allSatisfy(file -> assertThat(levels(file)).isEqualTo(levels(jpeg)));
    }
  }

  @Test
  void aFaultyChunkThatHoldsNoPixelsCostsNothing() {
    byte[] profile = chunk("iCCP", TestFiles.text("no profile at all"));
    profile[profile.length - 1]++;
    assertThat(levels(png(1, TestFiles.GRAY, 8, new int[] {7}, profile))).containsExactly(7, 7, 7);
  }

  @Test
  void pixelsThatAFileSkipsAreNotTheLastImages() {
    // Four by two, run-length coded: one pixel, then the end of the bitmap.
    ByteBuffer bmp = ByteBuffer.allocate(66).order(LITTLE_ENDIAN).put(TestFiles.text("BM"));
    bmp.putInt(66).putInt(0).putInt(62).putInt(40).putInt(4).putInt(2).putInt(8 << 16 | 1);
    bmp.putInt(1).putInt(4).putLong(0).putLong(2).putInt(0).putInt(0x010203).put(bytes(1, 1, 0, 1));
    try (WholeDecoder decoder = new WholeDecoder()) {
      byte[] pixels = new byte[24];
      for (byte[] file : List.of(ImageFiles.png(Photos.of(4, 2, 1)), bmp.array())) {
        Bytes bytes = Bytes.of(file);
        decoder.decode(bytes, ImageHeaders.read(bytes, Limits.DEFAULT)).get(0, pixels);
      }
      assertThat(pixels).isEqualTo(join(new byte[12], bytes(1, 2, 3), new byte[9]));
    }
  }

  @Test
  @Tag("slow")
  @DisabledOnOs(OS.WINDOWS)
  void librariesPrintNothing(@TempDir Path folder) throws IOException, InterruptedException {
    ChildJvm run = ChildJvm.run(folder, DamagedFiles.class.getName(), List.of());
    assertThat(run.output().lines())
        .filteredOn(line -> !line.startsWith("WARNING:")) // the JVM's own, on its modules
        .containsExactly("rejected some");
  }

  /** Decodes files that libjpeg, libpng, libtiff and OpenCV all have something to say about. */
  static final class DamagedFiles {
    public static void main(String[] arguments) {
      int rejected = 0;
      for (byte[] file : Stream.concat(jpegs().stream(), losslessFiles().stream()).toList()) {
        for (int at = 8; at < file.length; at += 23) {
          byte[] damaged = file.clone();
          damaged[at] ^= 0x15;
          try {
            ImageFiles.decode(Bytes.of(damaged), new Limits(100_000, 1 << 20));
          } catch (BadSampleException expected) {
            rejected++;
          }
        }
      }
      System.out.println(rejected > 0 ? "rejected some" : "rejected none");
    }
  }
}
