package io.augstream.codec.jpeg;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.codec.ImageFiles;
import io.augstream.codec.Photos;
import io.augstream.codec.TestFiles;
import io.augstream.codec.jpeg.Jpegs.Subsampling;
import io.augstream.image.Bytes;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.sample.DecodeRoute;
import io.augstream.sample.Limits;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SeekIndexTest {
  private static final Size SIZE = new Size(120, 56);
  private static final Rect WINDOW = new Rect(61, 20, 40, 30);
  private static final RgbImage PHOTO = Photos.of(SIZE, 1, 30);
  private static final byte[] FILE = Jpegs.encode(PHOTO, Subsampling.YCC_420, 0.9f, 0, false);
  private static final int VERSION_AT = 4;
  private static final int ENTRIES_AT = 16;

  private final WindowDecoder decoder = new WindowDecoder();

  private void assertRefused(byte[] file, byte[] index) {
    Jpegs.Window window = Jpegs.decode(decoder, file, index, WINDOW, 1);
    assertThat(SeekIndex.matches(Bytes.of(file), Bytes.of(index))).isFalse();
    assertThat(window.route()).isEqualTo(DecodeRoute.INDEX_REFUSED);
    assertThat(window.pixels())
        .isEqualTo(Jpegs.cut(ImageFiles.decode(Bytes.of(file), Limits.DEFAULT), WINDOW));
  }

  @Test
  void dependsOnItsImageAloneAndIsAFractionOfIt() {
    byte[] index = Jpegs.index(FILE);
    Jpegs.index(Jpegs.any(new Random(1), new Size(300, 20)));
    Bytes moved = new Bytes(TestFiles.join(new byte[7], FILE), 7, FILE.length);
    assertThat(SeekIndex.build(moved).orElseThrow()).isEqualTo(index);
    assertThat(SeekIndex.matches(moved, Bytes.of(index))).isTrue();
    assertThat(index.length).isLessThan(FILE.length / 10);
  }

  @Test
  void anotherImagesIsNeverUsed() {
    assertRefused(FILE, Jpegs.index(Jpegs.encode(PHOTO, Subsampling.YCC_420, 0.9f, 0, true)));
    byte[] requantized = FILE.clone();
    requantized[TestFiles.marker(FILE, 0xDB) + 9]++;
    assertRefused(requantized, Jpegs.index(FILE));
  }

  @Test
  void aDamagedOneIsNeverUsed() {
    byte[] index = Jpegs.index(FILE);
    for (int at = 0; at < index.length; at++) {
      byte[] damaged = index.clone();
      damaged[at] ^= (byte) (1 << (at % 8));
      assertRefused(FILE, damaged);
      assertRefused(FILE, Arrays.copyOf(index, at));
    }
    assertRefused(FILE, Arrays.copyOf(index, index.length + 1));
  }

  @Test
  void oneOfALaterVersionIsNeverUsed() {
    byte[] later = Jpegs.index(FILE);
    later[VERSION_AT]++;
    assertRefused(FILE, Jpegs.resealed(later));
  }

  @Test
  void oneWhoseRowsLeadBackIsNeverUsed() {
    byte[] index = Jpegs.index(FILE);
    Arrays.fill(index, ENTRIES_AT, index.length, (byte) 0);
    assertThat(Jpegs.decode(decoder, FILE, Jpegs.resealed(index), SIZE.bounds(), 1).route())
        .isEqualTo(DecodeRoute.INDEX_REFUSED);
  }

  /** Whoever can forge an index can replace its image too, so wrong pixels are no new harm. */
  @Test
  void aForgedOneNeitherRejectsItsImageNorShowsAnother() {
    Set<DecodeRoute> routes = new HashSet<>();
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      byte[] file = Jpegs.any(random, SIZE);
      byte[] index = Jpegs.index(file);
      for (int i = 0; i < 8; i++) {
        index[random.nextInt(ENTRIES_AT, index.length - 4)] = (byte) random.nextInt();
      }
      byte[] forged = Jpegs.resealed(index);
      Jpegs.Window used = Jpegs.decode(decoder, file, forged, WINDOW, 1);
      assertThat(used.pixels())
          .as("seed %d", seed)
          .isEqualTo(Jpegs.decode(new WindowDecoder(), file, forged, WINDOW, 1).pixels());
      if (used.route() == DecodeRoute.INDEX_REFUSED) {
        assertThat(used.pixels()).isEqualTo(Jpegs.decode(decoder, file, null, WINDOW, 1).pixels());
      }
      routes.add(used.route());
    }
    assertThat(routes).contains(DecodeRoute.INDEX_REFUSED);
  }
}
