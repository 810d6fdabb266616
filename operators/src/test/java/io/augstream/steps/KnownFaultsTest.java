package io.augstream.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.augstream.image.Bytes;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.sample.Annotations;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Results that users of other libraries have reported as wrong, through whole pipelines. */
class KnownFaultsTest {
  private static final String FLIP = "{random_horizontal_flip: {p: 1}}";

  private static Sample sample(Size size, Bytes mask, float[][] boxes, float[][][] joints) {
    return Sample.of("a", Pictures.scene(size, 0))
        .with(
            new Annotations(
                null,
                mask,
                boxes,
                boxes == null ? null : new long[boxes.length],
                joints,
                null,
                null));
  }

  private static void assertTensor(String file, Sample sample, String name, double... expected) {
    for (Outcome.Augmented made : Trial.of(file).onEachEngine(sample)) {
      assertThat(Trial.elements(made.tensor(name))).containsExactly(expected, within(0.05));
    }
  }

  @Test
  void aMaskGainsNoIdThroughAnyGeometry() {
    Size size = new Size(60, 48);
    Sample sample =
        sample(size, Pictures.mask(size, (x, y) -> (x / 3 + y / 5) % 2 * 255), null, null);
    Trial trial =
        Trial.of(
            """
        views: 8
        steps:
        - random_order:
            transforms:
            - random_resized_crop: {size: 50, interpolation: bicubic}
            - random_affine: {degrees: 30, shear: 9}
            - random_perspective
            - elastic_transform
        """);
    for (Outcome.Augmented made : trial.onEachEngine(sample)) {
      for (int view = 0; view < 8; view++) {
        assertThat(Trial.elements(made.tensor("mask." + view))).containsOnly(0, 255);
      }
    }
  }

  @Test
  void aMaskIsPaddedWithItsOwnFill() {
    Sample dot = sample(new Size(1, 1), Pictures.mask(new Size(1, 1), (x, y) -> 3), null, null);
    assertTensor(
        "steps: [{center_crop: {size: [4, 3], fill: 9}}]",
        dot,
        "mask",
        255,
        255,
        255,
        255,
        3,
        255,
        255,
        255,
        255,
        255,
        255,
        255);
    assertTensor(
        "{steps: [{center_crop: {size: [1, 2]}}], targets: {mask_fill: 7}}", dot, "mask", 3, 7);
    assertTensor(
        "{steps: [{center_crop: {size: [1, 2], fill_mask: 0}}], targets: {mask_fill: 7}}",
        dot,
        "mask",
        3,
        0);
  }

  @Test
  void aKeypointOnTheEdgeSurvivesFlips() {
    Sample edge =
        sample(
            new Size(25, 9), null, new float[][] {{0, 0, 25, 9}}, new float[][][] {{{24, 4, 2}}});
    assertTensor("steps: [" + FLIP + "]", edge, "keypoints", 0, 4, 2);
    assertTensor("steps: [" + FLIP + ", " + FLIP + "]", edge, "keypoints", 24, 4, 2);
  }

  @Test
  void pairedJointsSwapOnlyUnderAnOddNumberOfMirrorings() {
    Sample person =
        sample(
            new Size(100, 9),
            null,
            new float[][] {{0, 0, 100, 9}},
            new float[][][] {{{50, 4, 2}, {70, 4, 2}, {60, 4, 1}}});
    String pairs = "targets: {flip_pairs: [[1, 2]]}\n";
    assertTensor(
        pairs + "steps: [" + FLIP + "]", person, "keypoints", 49, 4, 2, 39, 4, 1, 29, 4, 2);
    assertTensor(
        pairs + "steps: [" + FLIP + ", {random_vertical_flip: {p: 1}}]",
        person,
        "keypoints",
        49,
        4,
        2,
        29,
        4,
        2,
        39,
        4,
        1);
  }

  @Test
  void aBoxIsClippedAtEveryCanvas() {
    assertTensor(
        "steps: [{pad: {padding: [-200, 0, 200, 0]}}, {random_rotation: {degrees: [30, 30], center: [0, 200]}}]",
        sample(new Size(400, 400), null, new float[][] {{100, 100, 300, 300}}, null),
        "boxes",
        0,
        63.4,
        136.6,
        286.6);
  }

  @Test
  void aSampleWithNoBoxesLeftIsDelivered() {
    for (float[][] boxes : List.of(new float[0][], new float[][] {{0, 0, 5, 5}})) {
      for (Outcome.Augmented made :
          Trial.of("center_crop", "size: 8")
              .onEachEngine(sample(new Size(40, 40), null, boxes, null))) {
        assertThat(made.tensor("boxes").shape()).containsExactly(0, 4);
      }
    }
  }

  @Test
  void aHueShiftWraps() {
    String turn = "{color_jitter: {hue: [0.5, 0.5]}}";
    Trial.of("steps: [" + turn + "]").assertMakes(Pictures.row(200, 0, 100), 0, 0, 200, 100);
    Trial.of("steps: [" + turn + ", " + turn + "]")
        .assertMakes(Pictures.row(200, 0, 100, 7, 90, 33), 0, 200, 0, 100, 7, 90, 33);
  }

  @Test
  void oneLonePixelResizesToItsOwnColor() {
    int[] levels = IntStream.range(0, 3 * 224 * 224).map(i -> 10 + i % 3 * 10).toArray();
    Trial.of("resize", "size: 224").assertMakes(Pictures.row(10, 20, 30), 0, levels);
  }

  @Test
  void aCoarseCanvasOnTheWayIsReallyMade() {
    Trial down = Trial.of("resize", "size: 32");
    Trial up = Trial.of("resize", "size: 224");
    Trial both = Trial.of("steps: [{resize: {size: 32}}, {resize: {size: 224}}]");
    RgbImage scene = Pictures.scene(new Size(256, 256), 0);
    for (String engine : Trial.ENGINES) {
      assertThat(
              Arrays.equals(
                  both.made(engine, scene).pixels(),
                  up.made(engine, down.made(engine, scene)).pixels()))
          .as(engine)
          .isTrue();
    }
  }
}
