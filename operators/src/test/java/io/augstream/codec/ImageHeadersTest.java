package io.augstream.codec;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_WEBP_QUALITY;

import io.augstream.image.Bytes;
import io.augstream.image.Orientation;
import io.augstream.image.PixelFormat;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ImageHeadersTest {
  private static final RgbImage PHOTO = Photos.of(37, 23, 1);

  private static ImageHeader read(byte[] file) {
    // Within a larger array, as a batch's members are.
    byte[] batch = TestFiles.join(new byte[5], file, new byte[9]);
    return ImageHeaders.read(new Bytes(batch, 5, file.length), Limits.DEFAULT);
  }

  @Test
  void judgesFormatAndSizeByTheBytes() {
    Map<ImageFormat, List<byte[]>> files =
        Map.of(
            ImageFormat.JPEG, List.of(ImageFiles.jpeg(PHOTO, 90), TestFiles.progressive(PHOTO)),
            ImageFormat.PNG, List.of(ImageFiles.png(PHOTO)),
            ImageFormat.BMP, List.of(TestFiles.bmp(PHOTO)),
            ImageFormat.TIFF, List.of(TestFiles.tiff(BIG_ENDIAN, 37, 3, 8, Photos.levels(PHOTO))),
            ImageFormat.WEBP,
                List.of(
                    TestFiles.losslessWebp(PHOTO),
                    TestFiles.encode(PHOTO, ".webp", IMWRITE_WEBP_QUALITY, 80)));
    files.forEach(
        (format, examples) ->
            assertThat(examples)
                .allMatch(file -> ImageHeaders.looksLikeImage(Bytes.of(file)))
                .extracting(ImageHeadersTest::read)
                .containsOnly(
                    new ImageHeader(format, PHOTO.size(), Orientation.UPRIGHT, PixelFormat.RGB8)));
  }

  @Test
  void textIsNoImage() {
    for (String text :
        List.of("", "BMW drivers, a list of them", "RIFF....WAVEfmt ", "II", "GIF89a")) {
      assertThat(ImageHeaders.looksLikeImage(Bytes.of(TestFiles.text(text)))).isFalse();
      assertThatThrownBy(() -> read(TestFiles.text(text)))
          .hasFieldOrPropertyWithValue("fault", Fault.UNREADABLE);
    }
  }

  @Test
  void aHugeClaimIsRefusedFromTheHeaderWithTheLimitNamed() {
    byte[] jpeg = ImageFiles.jpeg(PHOTO, 90);
    ByteBuffer.wrap(jpeg).putInt(TestFiles.marker(jpeg, 0xC0) + 5, 60_000 << 16 | 60_000);
    byte[] bmp = TestFiles.bmp(PHOTO);
    ByteBuffer.wrap(bmp).order(LITTLE_ENDIAN).putInt(18, 60_000).putInt(22, -60_000);
    byte[] tiff = TestFiles.tiff(LITTLE_ENDIAN, 1, 1, 8, new int[1], 256, 60_000, 257, 60_000);
    byte[] webp = TestFiles.webpWithExif(PHOTO, new byte[0]);
    ByteBuffer.wrap(webp).order(LITTLE_ENDIAN).putInt(24, 59_999).putShort(27, (short) 59_999);
    byte[] png = TestFiles.pngHead(60_000, 60_000, TestFiles.RGB, 8);
    for (byte[] file : List.of(jpeg, bmp, tiff, webp, png)) {
      assertThatThrownBy(() -> read(file))
          .hasFieldOrPropertyWithValue("fault", Fault.TOO_LARGE)
          .hasMessageContainingAll("60000 x 60000", "200000000", "--max-pixels");
    }
  }

  @Test
  void aTwelveBitJpegIsRefusedSayingWhy() {
    byte[] jpeg = ImageFiles.jpeg(PHOTO, 90);
    jpeg[TestFiles.marker(jpeg, 0xC0) + 4] = 12;
    assertThatThrownBy(() -> read(jpeg)).hasMessageContaining("12-bit JPEG");
  }

  @Test
  void aThumbnailsSizeIsNotThePictures() {
    byte[] thumbnail = ImageFiles.jpeg(Photos.of(8, 8, 2), 50);
    byte[] exif = TestFiles.join(TestFiles.exif(BIG_ENDIAN, 6), thumbnail);
    ImageHeader header = read(TestFiles.withExif(ImageFiles.jpeg(PHOTO, 90), exif));
    assertThat(header.stored()).isEqualTo(new Size(37, 23));
    assertThat(header.upright()).isEqualTo(new Size(23, 37));
  }

  @Test
  void damagedOrUnknownExifLeavesThePictureAsStored() {
    byte[] cut = Arrays.copyOf(TestFiles.exif(BIG_ENDIAN, 6), 15);
    for (byte[] exif : List.of(cut, new byte[3], TestFiles.exif(BIG_ENDIAN, 9))) {
      assertThat(read(TestFiles.withExif(ImageFiles.jpeg(PHOTO, 90), exif)).orientation())
          .isEqualTo(Orientation.UPRIGHT);
    }
  }
}
