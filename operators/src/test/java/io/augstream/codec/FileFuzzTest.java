package io.augstream.codec;

import io.augstream.image.Bytes;
import io.augstream.image.RgbImage;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Limits;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class FileFuzzTest {
  private static final Limits SMALL = new Limits(1 << 16, 1 << 20);

  private static List<byte[]> seeds() {
    RgbImage photo = Photos.of(19, 11, 1);
    byte[] exif = TestFiles.exif(ByteOrder.BIG_ENDIAN, 6);
    byte[] alphas = TestFiles.chunk("tRNS", (byte) 0, (byte) 1);
    return List.of(
        TestFiles.withExif(ImageFiles.jpeg(photo, 70), exif),
        TestFiles.progressive(photo),
        TestFiles.png(
            2, TestFiles.PALETTE, 2, new int[] {0, 1, 2, 3}, TestFiles.palette(4), alphas),
        TestFiles.png(
            2, TestFiles.GRAY, 16, new int[] {0, 1}, TestFiles.chunk("eXIf", exif), alphas),
        TestFiles.webpWithExif(photo, exif),
        TestFiles.losslessWebp(photo),
        TestFiles.bmp(photo),
        TestFiles.encode(photo, ".tif"),
        TestFiles.text("P2 2 2 #\n300 1 2 3 299"),
        TestFiles.text("P6 1 2 255\nabcdef"),
        TestFiles.text("P4 9 2\nabcd"),
        Tiffs.compressed(
            new BufferedImage(19, 3, BufferedImage.TYPE_BYTE_BINARY), "PackBits", true),
        Tiffs.Page.ofFloats(1, 3, 0, 0.5, 1).tag(Tiffs.PHOTOMETRIC, 2).tag(Tiffs.PLANAR, 2).file(),
        TestFiles.tiff(ByteOrder.LITTLE_ENDIAN, 2, 2, 8, new int[8], 338, 2),
        TestFiles.tiff(ByteOrder.BIG_ENDIAN, 2, 4, 16, new int[8], 274, 3));
  }

  @Test
  void headersAreReadOrRefused() throws IOException, InterruptedException {
    Fuzzing.findsNothing(Headers.class, seeds());
  }

  @Test
  void filesAreDecodedOrRefused() throws IOException, InterruptedException {
    Fuzzing.findsNothing(WholeFiles.class, seeds());
  }

  public static final class Headers {
    public static void fuzzerTestOneInput(byte[] input) {
      try {
        ImageHeader header = ImageHeaders.read(Bytes.of(input), SMALL);
        if (header.stored().pixels() > SMALL.pixels()) {
          throw new AssertionError(header + " is over the limit");
        }
      } catch (BadSampleException refused) {
        // The one failure that is allowed.
      }
    }
  }

  /** Decodes each file twice, after unlike pictures, so that any pixel left over would show. */
  public static final class WholeFiles {
    private static final WholeDecoder DECODER = new WholeDecoder();

    public static void fuzzerTestOneInput(byte[] input) {
      Bytes file = Bytes.of(input);
      try {
        ImageHeader header = ImageHeaders.read(file, SMALL);
        if (!Arrays.equals(decodeAndSoil(file, header, 1), decodeAndSoil(file, header, 2))) {
          throw new AssertionError("the pixels depend on the picture before");
        }
      } catch (BadSampleException refused) {
        // The one failure that is allowed.
      }
      try {
        ClassIds.decode(file, SMALL);
        ColorMasks.toClassIds(file, Map.of(0, 0), SMALL);
      } catch (BadSampleException refused) {
        // A file that is no picture may still be a mask, so this is tried apart.
      }
    }

    private static byte[] decodeAndSoil(Bytes file, ImageHeader header, int soil) {
      ByteBuffer picture = DECODER.decode(file, header);
      byte[] pixels = RgbImage.black(header.stored()).pixels();
      picture.get(0, pixels);
      byte[] dirt = new byte[pixels.length];
      Arrays.fill(dirt, (byte) soil);
      picture.put(0, dirt);
      return pixels;
    }
  }
}
