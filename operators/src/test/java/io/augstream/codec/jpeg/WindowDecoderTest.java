package io.augstream.codec.jpeg;

import static io.augstream.codec.TestFiles.bytes;
import static io.augstream.codec.TestFiles.join;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.codec.ImageFiles;
import io.augstream.codec.ImageHeaders;
import io.augstream.codec.ImageSource;
import io.augstream.codec.Photos;
import io.augstream.codec.TestFiles;
import io.augstream.codec.jpeg.Jpegs.Subsampling;
import io.augstream.engine.Engine;
import io.augstream.engine.Rendering;
import io.augstream.engine.fused.FusedEngine;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Orientation;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Warp;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.DecodeRoute;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Output;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowDecoderTest {
  private static final Size SIZE = new Size(75, 53);
  private static final Rect CORNER = new Rect(0, 0, 1, 1);

  /** One for all of a test's files, so that anything left over from the last would show. */
  private final WindowDecoder decoder = new WindowDecoder();

  private void assertEqualsOpenCv(byte[] file, Rect window, String which) {
    int[] expected = Jpegs.cut(ImageFiles.decode(Bytes.of(file), Limits.DEFAULT), window);
    Jpegs.Window walked = Jpegs.decode(decoder, file, null, window, 1);
    Jpegs.Window indexed = Jpegs.decode(decoder, file, Jpegs.index(file), window, 1);
    assertThat(Arrays.mismatch(walked.pixels(), expected))
        .as("%s: %s", which, window)
        .isEqualTo(-1);
    assertThat(Arrays.mismatch(indexed.pixels(), expected))
        .as("%s: %s", which, window)
        .isEqualTo(-1);
    assertThat(walked.route()).isEqualTo(DecodeRoute.WALKED);
    assertThat(indexed.route()).isEqualTo(DecodeRoute.INDEXED);
  }

  @ParameterizedTest
  @EnumSource(Subsampling.class)
  void aWindowHasExactlyOpenCvsPixels(Subsampling subsampling) {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(1000L * subsampling.name().hashCode() + seed);
      int most = seed < 15 ? 7 : 150;
      Size size = new Size(1 + random.nextInt(most), 1 + random.nextInt(most));
      byte[] file = Jpegs.any(random, size, subsampling);
      assertEqualsOpenCv(file, size.bounds(), "seed " + seed);
      for (int i = 0; i < 3; i++) {
        assertEqualsOpenCv(file, Jpegs.anyWindow(random, size), "seed " + seed + ", " + size);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GRAY", "YCC_420", "YCC_440", "YCC_411"})
  void rowsLongerThanARunJoinUp(Subsampling subsampling) {
    byte[] file = Jpegs.any(new Random(1), new Size(2 * WindowDecoder.RUN + 301, 19), subsampling);
    assertEqualsOpenCv(file, new Rect(3, 1, 2 * WindowDecoder.RUN + 298, 18), "wide");
  }

  /** Black and white pixels at random give the largest coefficients that an encoder can write. */
  @ParameterizedTest
  @ValueSource(floats = {0, 0.02f, 0.3f, 1})
  void theHardestContrastOverflowsNothing(float quality) {
    Random random = new Random(2);
    RgbImage harsh = RgbImage.black(new Size(96, 96));
    for (int i = 0; i < harsh.pixels().length; i++) {
      harsh.pixels()[i] =
          i < 14_000 && i % 3 > 0 ? harsh.pixels()[i - 1] : (byte) -random.nextInt(2);
    }
    byte[] file = Jpegs.encode(harsh, Subsampling.YCC_444, quality, 0, false);
    assertEqualsOpenCv(file, harsh.size().bounds(), "harsh");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void theEngineCropsTheUprightPicture(int value) {
    Orientation orientation = Orientation.ofExif(value);
    Random random = new Random(value);
    try (FusedEngine engine = new FusedEngine()) {
      for (int i = 0; i < 10; i++) {
        byte[] plain = Jpegs.any(random, SIZE);
        byte[] exif = TestFiles.exif(ByteOrder.BIG_ENDIAN, value);
        Bytes file = Bytes.of(TestFiles.withExif(plain, exif));
        RgbImage upright =
            Photos.turned(ImageFiles.decode(Bytes.of(plain), Limits.DEFAULT), orientation);
        Rect window = Jpegs.anyWindow(random, upright.size());
        Bytes index = i % 2 == 0 ? null : Bytes.of(Jpegs.index(file.array()));
        RgbImage crop = RgbImage.black(window.size());
        Engine.Decoding decoding =
            engine.render(
                new ImageSource(
                    new EncodedImage(file, index), ImageHeaders.read(file, Limits.DEFAULT)),
                List.of(
                    new Rendering(
                        List.of(Warp.crop(window)),
                        List.of(),
                        Output.RGB,
                        ByteBuffer.wrap(crop.pixels()))));
        assertThat(Jpegs.cut(crop, crop.size().bounds())).isEqualTo(Jpegs.cut(upright, window));
        assertThat(decoding.route())
            .isEqualTo(index == null ? DecodeRoute.WALKED : DecodeRoute.INDEXED);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 8})
  void aReducedWindowIsPartOfTheReducedWholeWithOrWithoutAnIndex(int reduction) {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      Size size = new Size(1 + random.nextInt(200), 1 + random.nextInt(120));
      byte[] file = Jpegs.any(random, size);
      Size small = size.reduced(reduction);
      int[] whole =
          Jpegs.decode(new WindowDecoder(), file, null, small.bounds(), reduction).pixels();
      Rect window = Jpegs.anyWindow(random, small);
      int[] expected = new int[(int) window.pixels()];
      Arrays.setAll(
          expected,
          i ->
              whole[
                  (window.y() + i / window.width()) * small.width()
                      + window.x()
                      + i % window.width()]);
      for (byte[] index : Arrays.asList(null, Jpegs.index(file))) {
        assertThat(Jpegs.decode(decoder, file, index, window, reduction).pixels())
            .as("seed %d", seed)
            .isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 8})
  void aReducedPixelIsNearTheMeanOfThoseItStandsFor(int reduction) {
    RgbImage photo = Photos.of(new Size(96, 64), 3, 0);
    for (Subsampling subsampling :
        List.of(Subsampling.GRAY, Subsampling.YCC_444, Subsampling.YCC_420)) {
      byte[] file = Jpegs.encode(photo, subsampling, 0.95f, 0, false);
      RgbImage full = ImageFiles.decode(Bytes.of(file), Limits.DEFAULT);
      Size small = photo.size().reduced(reduction);
      int[] pixels = Jpegs.decode(decoder, file, null, small.bounds(), reduction).pixels();
      double error = 0;
      for (int i = 0; i < pixels.length; i++) {
        Rect cell =
            new Rect(
                i % small.width() * reduction, i / small.width() * reduction, reduction, reduction);
        double red =
            Arrays.stream(Jpegs.cut(full, cell)).map(p -> p & 0xFF).average().orElseThrow();
        error += Math.abs((pixels[i] & 0xFF) - red) / pixels.length;
      }
      // A smaller transform is no box filter, and keeps chroma sharper than upsampling does.
      assertThat(error).as("%s", subsampling).isLessThan(3.5);
    }
  }

  @Test
  void aCutFileIsRejectedWhereverTheWindowFalls() {
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      byte[] file = Jpegs.any(random, SIZE);
      byte[] wholeFilesIndex = Jpegs.index(file);
      int scanStart = BaselineJpeg.read(Bytes.of(file)).scanStart;
      // The last byte before the end marker may be a stuffed zero, which holds no code.
      for (int length = file.length - 4;
          length >= scanStart;
          length -= 1 + random.nextInt(1 + (file.length - length) / 4)) {
        byte[] cut = Arrays.copyOf(file, length);
        for (byte[] given :
            List.of(cut, join(cut, bytes(0xFF, 0xD9)), join(cut, new byte[file.length]))) {
          assertThat(SeekIndex.build(Bytes.of(given))).as("seed %d, %d", seed, length).isEmpty();
          for (byte[] index : Arrays.asList(null, wholeFilesIndex)) {
            assertThatThrownBy(() -> Jpegs.decode(decoder, given, index, CORNER, 1))
                .isInstanceOf(BadSampleException.class);
          }
        }
      }
    }
  }

  @Test
  void aWholeFileIsReadHoweverItEnds() {
    for (int seed = 0; seed < 12; seed++) {
      byte[] file = Jpegs.any(new Random(seed), SIZE);
      for (byte[] given : TestFiles.withEveryEnding(file)) {
        assertEqualsOpenCv(given, SIZE.bounds(), "seed " + seed);
      }
    }
  }

  @Test
  void quirksAreReadAsLibjpegReadsThem() {
    Jpegs.quirks()
        .forEach(
            (name, file) ->
                assertEqualsOpenCv(
                    file, ImageFiles.decode(Bytes.of(file), Limits.DEFAULT).size().bounds(), name));
  }

  @Test
  void aFileThatIsOnlyCutIsNeverCalledDamaged() {
    for (int seed = 0; seed < 12; seed++) {
      byte[] file = Jpegs.any(new Random(seed), new Size(24, 24));
      for (int length = Jpegs.scanStart(file); length < file.length - 3; length++) {
        byte[] cut = Arrays.copyOf(file, length);
        assertThatThrownBy(() -> Jpegs.decode(decoder, cut, null, CORNER, 1), "seed " + seed)
            .hasFieldOrPropertyWithValue("fault", Fault.CUT_SHORT);
      }
    }
  }

  @Test
  void aFileThatLostPartOfItsMiddleIsCalledDamaged() {
    byte[] file = Jpegs.encode(Photos.of(SIZE, 1, 30), Subsampling.YCC_444, 0.9f, 4, false);
    int restart = TestFiles.marker(file, 0xD3);
    byte[] renumbered = file.clone();
    renumbered[restart + 1]++;
    byte[] shortened =
        join(Arrays.copyOf(file, restart - 30), Arrays.copyOfRange(file, restart, file.length));
    for (byte[] given : List.of(renumbered, shortened)) {
      assertThatThrownBy(() -> Jpegs.decode(decoder, given, null, CORNER, 1))
          .hasFieldOrPropertyWithValue("fault", Fault.UNREADABLE);
    }
  }

  @Test
  void aRejectedFileLeavesNothingBehind() {
    for (int seed = 0; seed < 30; seed++) {
      Random random = new Random(seed);
      byte[] other = Jpegs.encode(Photos.of(SIZE, seed, 90), Subsampling.YCC_420, 0.9f, 0, false);
      byte[] cut = Arrays.copyOf(other, other.length - random.nextInt(10, 1000));
      assertThatThrownBy(() -> Jpegs.decode(decoder, cut, null, SIZE.bounds(), 1))
          .hasFieldOrPropertyWithValue("fault", Fault.CUT_SHORT);
      assertEqualsOpenCv(Jpegs.any(random, SIZE), Jpegs.anyWindow(random, SIZE), "seed " + seed);
    }
  }

  @Test
  void aHugeClaimOnATinyScanIsRejectedBeforeAnythingIsAllocated() {
    byte[] file = ImageFiles.jpeg(Photos.of(16, 16, 1), 90);
    ByteBuffer.wrap(file).putInt(TestFiles.marker(file, 0xC0) + 5, 14_000 << 16 | 14_000);
    assertThatThrownBy(() -> Jpegs.decode(decoder, file, null, new Rect(0, 0, 14_000, 14_000), 1))
        .hasFieldOrPropertyWithValue("fault", Fault.CUT_SHORT);
    assertThat(decoder.isBloated()).isFalse();
  }

  @Test
  void otherKindsOfFileAreLeftToOpenCv() {
    RgbImage photo = Photos.of(20, 20, 1);
    byte[] twelveBit = ImageFiles.jpeg(photo, 90);
    twelveBit[TestFiles.marker(twelveBit, 0xC0) + 4] = 12;
    for (byte[] file :
        List.of(TestFiles.progressive(photo), ImageFiles.png(photo), twelveBit, new byte[0])) {
      assertThat(BaselineJpeg.read(Bytes.of(file))).isNull();
      assertThat(SeekIndex.build(Bytes.of(file))).isEmpty();
    }
  }
}
