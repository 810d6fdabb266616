package io.augstream.targets;

import static io.augstream.targets.TargetCases.after;
import static io.augstream.targets.TargetCases.boxes;
import static io.augstream.targets.TargetCases.floats;
import static io.augstream.targets.TargetCases.joints;
import static io.augstream.targets.TargetCases.on;
import static io.augstream.targets.TargetCases.pairs;
import static io.augstream.targets.TargetCases.tensor;
import static io.augstream.targets.TargetCases.values;
import static io.augstream.targets.TargetCases.warp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.augstream.codec.ImageFormat;
import io.augstream.codec.ImageHeader;
import io.augstream.engine.Definitions;
import io.augstream.engine.Geometries;
import io.augstream.image.Bytes;
import io.augstream.image.Matrix;
import io.augstream.image.Orientation;
import io.augstream.image.PixelFormat;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Geometry;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import io.augstream.sample.Annotations;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Segment;
import io.augstream.sample.Tensor;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TargetsTest {
  private static final Size HUNDRED = new Size(100, 100);
  private static final Warp FLIP = Warp.turn(Orientation.MIRRORED, HUNDRED);

  private static TargetRules keeping(double visibility, double side, double aspect) {
    return new TargetRules(255, Map.of(), null, visibility, side, aspect, false);
  }

  @Test
  void aBareSampleHasItsSizeAndItsTransform() {
    Targets targets =
        after(
            on(new Size(40, 30), Annotations.ofLabel(7)),
            Warp.crop(new Rect(10, 5, 20, 20)),
            new Resize(new Size(10, 40), Sampling.BILINEAR));
    assertThat(values(targets, "source_size")).containsExactly(30, 40);
    assertThat(tensor(targets, "label").shape()).isEmpty();
    assertThat(values(targets, "label")).containsExactly(7);
    assertThat(values(targets, "transform")).containsExactly(0.5, 0, -5, 0, 2, -10, 0, 0, 1);
    assertThat(targets.viewTensors(".1", 1))
        .extracting(Tensor::name)
        .containsExactly("transform.1");
    Displace bend = Geometries.displace(new Random(1), Sampling.BILINEAR, Border.BLACK);
    assertThat(after(targets, bend).viewTensors("", 1)).isEmpty();
  }

  @Test
  void aKeypointOnTheLastPixelFlipsToTheFirst() {
    Size size = new Size(25, 10);
    Warp flip = Warp.turn(Orientation.MIRRORED, size);
    Targets targets = on(size, joints(floats(24, 3, 2)));
    assertThat(values(after(targets, flip), "keypoints")).containsExactly(0, 3, 2);
    assertThat(values(after(targets, flip, flip), "keypoints")).containsExactly(24, 3, 2);
  }

  @Test
  void eachMirroringSwapsPairedJoints() {
    Annotations given = joints(floats(50, 1, 2), floats(70, 2, 2), floats(60, 3, 1));
    Targets targets = on(HUNDRED, given, pairs(List.of(List.of(1, 2))));
    assertThat(values(after(targets, FLIP), "keypoints"))
        .containsExactly(49, 1, 2, 39, 3, 1, 29, 2, 2);
    assertThat(values(after(targets, FLIP, Warp.turn(Orientation.FLIPPED, HUNDRED)), "keypoints"))
        .containsExactly(49, 98, 2, 29, 97, 2, 39, 96, 1);
  }

  @Test
  void mirroringSeveralJointsNeedsPairsThatFitThem() {
    Annotations given = joints(floats(1, 1, 2), floats(2, 2, 2));
    assertThatThrownBy(() -> after(on(HUNDRED, given), FLIP)).hasMessageContaining("flip_pairs");
    assertThatThrownBy(() -> on(HUNDRED, given, pairs(List.of(List.of(1, 2)))))
        .hasMessageContaining("flip_pairs");
    assertThat(values(after(on(HUNDRED, given, pairs(List.of())), FLIP), "keypoints"))
        .containsExactly(98, 1, 2, 97, 2, 2);
  }

  @Test
  void aKeypointThatLeftTheCanvasStaysInvisible() {
    Targets targets =
        after(
            on(HUNDRED, joints(floats(50, 5, 2), floats(49, 5, 2))),
            Warp.crop(new Rect(0, 0, 50, 50)),
            Warp.crop(HUNDRED.bounds()));
    assertThat(values(targets, "keypoints")).containsExactly(50, 5, 0, 49, 5, 2);
  }

  @Test
  void aBoxIsClippedAtEveryCanvas() {
    Size size = new Size(400, 400);
    Matrix turn =
        Matrix.translation(0, -200).then(Matrix.rotation(30)).then(Matrix.translation(0, 200));
    Targets targets =
        after(
            on(size, boxes(floats(100, 100, 300, 300))),
            warp(Matrix.translation(-200, 0), size),
            warp(turn, size));
    assertThat(values(targets, "boxes"))
        .containsExactly(new double[] {0, 63.4, 136.6, 286.6}, within(0.05));
  }

  @Test
  void aBoxTurnedThereAndBackDoesNotGrow() {
    Matrix turn =
        Matrix.translation(-50, -50).then(Matrix.rotation(45)).then(Matrix.translation(50, 50));
    Targets targets =
        after(
            on(HUNDRED, boxes(floats(40, 30, 60, 70))),
            warp(turn, HUNDRED),
            warp(turn.inverse(), HUNDRED));
    assertThat(values(targets, "boxes"))
        .containsExactly(new double[] {40, 30, 60, 70}, within(1e-4));
  }

  @Test
  void aBoxAcrossAPerspectivesHorizonKeepsItsNearPart() {
    Warp tilt = warp(new Matrix(1, 0, 0, 0, 1, 0, -0.02, 0, 1), HUNDRED);
    assertThat(values(after(on(HUNDRED, boxes(floats(10, 0, 90, 10))), tilt), "boxes"))
        .containsExactly(new double[] {12.5, 0, 100, 30}, within(1e-4));
  }

  @Test
  void noBoxesAreDeliveredAsEmptyTensors() {
    float[] box = floats(60, 60, 80, 80);
    Annotations given =
        new Annotations(
            null,
            null,
            new float[][] {box},
            new long[] {4},
            new float[][][] {{{70, 70, 2}}},
            List.of(TargetCases.rectangle(box)),
            null);
    Targets targets = after(on(HUNDRED, given), Warp.crop(new Rect(0, 0, 60, 50)));
    assertThat(
            targets.viewTensors("", 1).stream()
                .collect(Collectors.toMap(Tensor::name, Tensor::shape)))
        .containsEntry("boxes", List.of(0, 4))
        .containsEntry("box_labels", List.of(0))
        .containsEntry("box_index", List.of(0))
        .containsEntry("keypoints", List.of(0, 1, 3))
        .containsEntry("instance_masks", List.of(0, 50, 60));
    assertThat(tensor(on(HUNDRED, boxes()), "boxes").shape()).containsExactly(0, 4);
  }

  @Test
  void aDroppedBoxTakesItsLabelAndJointsAlong() {
    Annotations given =
        new Annotations(
            null,
            null,
            new float[][] {
              {40, 0, 70, 10}, {5, 5, 5, 9}, {30, 0, 70, 10}, {0, 0, 2, 9}, {0, 0, 4, 44}
            },
            new long[] {10, 11, 12, 13, 14},
            new float[][][] {{{0, 0, 1}}, {{1, 1, 1}}, {{2, 2, 1}}, {{3, 3, 1}}, {{4, 4, 1}}},
            null,
            null);
    Targets targets =
        after(on(HUNDRED, given, keeping(0.5, 3, 10)), Warp.crop(new Rect(0, 0, 50, 50)));
    assertThat(values(targets, "boxes")).containsExactly(30, 0, 50, 10);
    assertThat(values(targets, "box_labels")).containsExactly(12);
    assertThat(values(targets, "box_index")).containsExactly(2);
    assertThat(values(targets, "keypoints")).containsExactly(2, 2, 1);
  }

  @Test
  void aCropMayDropBoxesByTheirCenters() {
    Annotations given = boxes(floats(0, 0, 20, 9), floats(0, 0, 22, 9), floats(50, 0, 72, 9));
    Warp crop =
        new Warp(
            Matrix.translation(-10, 0), new Size(50, 50), Sampling.NEAREST, Border.BLACK, true);
    assertThat(values(after(on(HUNDRED, given), crop), "boxes")).containsExactly(0, 0, 12, 9);
  }

  @Test
  void aBoxThatPokesOutIsClippedAndKept() {
    Annotations given = boxes(floats(-0.0001f, 5, 10, 102));
    assertThat(values(on(HUNDRED, given, keeping(1, 0, 99)), "boxes"))
        .containsExactly(0, 5, 10, 100);
  }

  @Test
  void malformedTargetsRejectTheSample() {
    float[][] one = {{0, 0, 5, 5}};
    for (Annotations given :
        List.of(
            boxes(floats(0, 0, Float.NaN, 5)),
            boxes(floats(9, 0, 5, 5)),
            boxes(floats(0, 0, 5)),
            boxes(floats(200, 0, 205, 5)),
            joints(floats(Float.NaN, 0, 2)),
            joints(floats(1, 2)),
            TargetCases.outlined(one[0], new Segment.Polygons(List.of(floats(1, 2, 3)))),
            new Annotations(null, null, one, new long[2], null, null, null),
            new Annotations(null, null, one, null, new float[2][1][3], null, null),
            new Annotations(null, null, one, null, null, null, new Size(50, 50)))) {
      assertThatThrownBy(() -> on(HUNDRED, given))
          .hasFieldOrPropertyWithValue("fault", Fault.BAD_TARGETS);
    }
  }

  @Test
  void boxesMayBeTakenFromTheirMasks() {
    Segment triangle = new Segment.Polygons(List.of(floats(0, 0, 80.2f, 0, 0, 80.2f)));
    TargetRules rules = new TargetRules(255, Map.of(), null, 0, 0, 99, true);
    Targets targets = on(HUNDRED, TargetCases.outlined(floats(0, 0, 80, 80), triangle), rules);
    assertThat(values(after(targets, Warp.crop(new Rect(50, 0, 50, 100))), "boxes"))
        .containsExactly(0, 0, 30, 30);
    assertThat(values(after(targets, Warp.crop(new Rect(50, 50, 50, 50))), "boxes")).isEmpty();
  }

  @Test
  void targetsAreUprightUnlessTheirSizeFitsOnlyTheStoredPicture() {
    ImageHeader header =
        new ImageHeader(ImageFormat.JPEG, new Size(3, 2), Orientation.TURN_RIGHT, PixelFormat.RGB8);
    float[][] box = {{0, 0, 1, 1}};
    Function<Annotations, Targets> of =
        given -> Targets.of(given, header, TargetRules.DEFAULT, Limits.DEFAULT);
    Bytes storedMask = TargetCases.mask(3, 1, 2, 3, 4, 5, 6).mask();
    Targets masked = of.apply(new Annotations(null, storedMask, box, null, null, null, null));
    assertThat(values(masked, "mask")).containsExactly(4, 1, 5, 2, 6, 3);
    assertThat(values(masked, "boxes")).containsExactly(1, 0, 2, 1);
    assertThat(values(masked, "transform")).containsExactly(Matrix.IDENTITY.toArray());
    assertThat(
            values(
                of.apply(new Annotations(null, null, box, null, null, null, new Size(3, 2))),
                "boxes"))
        .containsExactly(1, 0, 2, 1);
    assertThat(values(of.apply(boxes(box)), "boxes")).containsExactly(0, 0, 1, 1);
    assertThat(values(of.apply(TargetCases.mask(2, 1, 2, 3, 4, 5, 6)), "mask"))
        .containsExactly(1, 2, 3, 4, 5, 6);
  }

  @Test
  void boxesAndKeypointsLandWhereThePixelsDo() {
    int checked = 0;
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      Size size = new Size(48, 48);
      // Red and green tell each pixel's place, and blue marks the box.
      RgbImage image = RgbImage.black(size);
      for (int i = 0; i < 48 * 48; i++) {
        image.pixels()[3 * i] = (byte) (5 * (i % 48));
        image.pixels()[3 * i + 1] = (byte) (5 * (i / 48));
        image.pixels()[3 * i + 2] =
            (byte) (new Rect(14, 18, 20, 12).contains(new Rect(i % 48, i / 48, 1, 1)) ? 255 : 0);
      }
      Annotations given =
          new Annotations(
              null,
              null,
              new float[][] {{14, 18, 34, 30}},
              null,
              new float[][][] {{{22, 25, 2}}},
              null,
              null);
      Targets targets = on(size, given);
      for (int step = 0; step < 2; step++) {
        Geometry geometry = Geometries.any(random, image.size(), Sampling.BILINEAR, Border.BLACK);
        image = Definitions.moved(image, geometry);
        targets = after(targets, geometry);
      }
      if (targets.boxes().length == 0 || targets.keypoints()[0][0][2] == 0) {
        continue;
      }
      assertThat(targets.boxes()[0])
          .as("seed %d", seed)
          .containsExactly(blueExtent(image), within(1.8f));
      float[] joint = targets.keypoints()[0][0];
      Matrix toJoint = Matrix.translation(-joint[0], -joint[1]);
      RgbImage under = Definitions.moved(image, warp(toJoint, new Size(1, 1)));
      if (under.at(0, 0, 2) == 255) {
        checked++;
        assertThat(new double[] {under.at(0, 0, 0) / 5.0, under.at(0, 0, 1) / 5.0})
            .as("seed %d", seed)
            .containsExactly(new double[] {22, 25}, within(0.25));
      }
    }
    assertThat(checked).isGreaterThan(60);
  }

  private static float[] blueExtent(RgbImage image) {
    Rect extent = Rect.EMPTY;
    for (int i = 0, width = image.size().width(); i < image.size().pixels(); i++) {
      if (image.at(i % width, i / width, 2) > 100) {
        extent = extent.hull(new Rect(i % width, i / width, 1, 1));
      }
    }
    return floats(extent.x(), extent.y(), extent.right(), extent.bottom());
  }
}
