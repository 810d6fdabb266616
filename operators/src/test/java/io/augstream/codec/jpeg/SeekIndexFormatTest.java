package io.augstream.codec.jpeg;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Bytes;
import io.augstream.image.Raster;
import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.sample.DecodeRoute;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

/** Users store indexes in their shards, so version 1 must stay as docs/seek-index.md gives it. */
class SeekIndexFormatTest {
  /** Two gray blocks, one above the other. Each is four bits: DC up by 3, then end of block. */
  private static final byte[] JPEG =
      HexFormat.of()
          .parseHex(
              "ffd8"
                  + ("ffdb004300" + "08".repeat(64))
                  + "ffc0000b080010000801011100"
                  + ("ffc400140001" + "00".repeat(15) + "02")
                  + ("ffc400141001" + "00".repeat(15) + "00")
                  + "ffda0008010100003f00"
                  + "66ffd9");

  private static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }

  private static byte[] documented() {
    ByteBuffer index = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
    index.put(new byte[] {'S', 'E', 'E', 'K'}).putShort((short) 1).putShort((short) 1);
    index.putInt(JPEG.length).putInt(checksum(JPEG, JPEG.length));
    index.putInt(0).putShort((short) 0).putInt(4).putShort((short) 3);
    return index.putInt(checksum(index.array(), 28)).array();
  }

  @Test
  void isWrittenAsDocumented() {
    assertThat(SeekIndex.build(Bytes.of(JPEG)).orElseThrow()).isEqualTo(documented());
  }

  @Test
  void isReadAsDocumented() {
    WindowDecoder decoder = new WindowDecoder();
    Rect pixel = new Rect(3, 12, 1, 1);
    assertThat(decoder.decode(BaselineJpeg.read(Bytes.of(JPEG)), Bytes.of(documented()), pixel, 1))
        .isEqualTo(DecodeRoute.INDEXED);
    int[] pixels = new int[1 + Raster.SLACK];
    decoder.read(pixel, pixels, 0);
    assertThat(pixels[0]).isEqualTo(Rgb.grey(128 + 6).packed());
  }
}
