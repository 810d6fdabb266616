package io.augstream.codec;

import static io.augstream.codec.TestFiles.bytes;
import static io.augstream.codec.TestFiles.join;
import static io.augstream.codec.TestFiles.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_PXM_BINARY;

import io.augstream.Augmenter;
import io.augstream.Engines;
import io.augstream.agreement.TensorImage;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.RgbImage;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PnmFileTest {
  private static int[] levels(byte[] file) {
    return Photos.levels(ImageFiles.decode(Bytes.of(file), Limits.DEFAULT));
  }

  private static int[] reds(byte[] file) {
    int[] levels = levels(file);
    int[] reds = new int[levels.length / 3];
    Arrays.setAll(reds, i -> levels[3 * i]);
    return reds;
  }

  @ParameterizedTest
  @ValueSource(strings = {"native", "fused"})
  void eachEngineReadsBinaryAndPlainFiles(String engine) {
    RgbImage photo = Photos.of(37, 23, 1);
    Pipeline nothing = Pipelines.parse("nothing", "steps: []");
    try (Augmenter augmenter = new Augmenter(nothing, Engines.create(engine), Limits.DEFAULT)) {
      for (int binary = 0; binary < 2; binary++) {
        byte[] file = TestFiles.encode(photo, ".ppm", IMWRITE_PXM_BINARY, binary);
        Outcome made = augmenter.replay(List.of(Sample.of("a", EncodedImage.of(file))), 0, 0, 0);
        assertThat(TensorImage.ofView((Outcome.Augmented) made, 0, nothing.output()).pixels())
            .isEqualTo(photo.pixels());
      }
    }
  }

  @Test
  void commentsMayStandAnywhereInTheHeaderAndSamplesMayLookLikeSpace() {
    byte[] head = text("P5\r\n# Made by GIMP 1 2\n3#wide\n\t1 # high\n255\n");
    assertThat(reds(join(head, text("\n #")))).containsExactly('\n', ' ', '#');
  }

  @Test
  void levelsAreScaledByTheMaximumAndHalvesGoToEvenAsInPillow() {
    assertThat(reds(join(text("P5 4 1 10\n"), bytes(0, 1, 3, 10)))).containsExactly(0, 26, 76, 255);
    assertThat(reds(text("P2 4 1 10\n0 1 3 10"))).containsExactly(0, 26, 76, 255);
    assertThat(levels(join(text("P6 1 1 1000\n"), bytes(0, 0, 0, 200, 3, 232))))
        .containsExactly(0, 51, 255);
  }

  @Test
  void inABitmapOneIsBlackAndRowsStartOnAByte() {
    assertThat(reds(join(text("P4 2 2\n"), bytes(0x80, 0x7F)))).containsExactly(0, 255, 255, 0);
    assertThat(reds(text("P1 2 2\n10\n0 1"))).containsExactly(0, 255, 255, 0);
  }

  @Test
  void aFileCutAnywhereIsRejected() {
    for (byte[] file :
        List.of(
            join(text("P6\n#\n2 2\n255\n"), new byte[12]),
            join(text("P5\n2 2\n256\n"), new byte[8]),
            join(text("P4\n9 2\n"), new byte[4]),
            text("P3\n1 2\n255\n100 200 30 4 5 6"))) {
      assertThat(levels(file)).isNotEmpty();
      for (int length = 0; length < file.length; length++) {
        byte[] cut = Arrays.copyOf(file, length);
        assertThatThrownBy(() -> levels(cut)).isInstanceOf(BadSampleException.class);
      }
      assertThatThrownBy(() -> levels(Arrays.copyOf(file, file.length - 1)))
          .hasFieldOrPropertyWithValue("fault", Fault.CUT_SHORT);
    }
  }

  @Test
  void impossibleNumbersAreNamedAndTextIsNoImage() {
    assertThatThrownBy(() -> levels(text("P2 1 1 9 10"))).hasMessageContaining("above its maximum");
    assertThatThrownBy(() -> levels(text("P2 1 1 0 0"))).hasMessageContaining("maximum value is 0");
    assertThatThrownBy(() -> levels(text("P5 60000 60000 255\n")))
        .hasFieldOrPropertyWithValue("fault", Fault.TOO_LARGE);
    assertThat(List.of("P1 is urgent", "P2P networks", "P3 2 cats"))
        .noneMatch(caption -> ImageHeaders.looksLikeImage(Bytes.of(text(caption))));
  }
}
