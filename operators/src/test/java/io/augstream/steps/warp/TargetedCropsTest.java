package io.augstream.steps.warp;

import static io.augstream.steps.Distributions.assertShare;
import static io.augstream.steps.Distributions.assertUniformIntegers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.augstream.image.Matrix;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Warp;
import io.augstream.sample.Annotations;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.steps.Contract;
import io.augstream.steps.Pictures;
import io.augstream.steps.StepContract;
import io.augstream.steps.Trial;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class TargetedCropsTest {
  private static final Size SIZE = new Size(200, 200);
  private static final float[] BOX = {40, 60, 100, 100};

  /** The warps drawn for many copies of a sample, whose targets the step can see. */
  private static List<Warp> warps(Trial trial, Size size, Annotations targets) {
    RgbImage picture = RgbImage.black(size);
    List<Sample> record =
        IntStream.range(0, 600)
            .mapToObj(i -> Sample.of("copy " + i, picture).with(targets))
            .toList();
    return trial.run("fused", record, 0).stream()
        .map(outcome -> (Warp) Trial.delivered(outcome).drawn().get(0).get(0))
        .toList();
  }

  /** The part of the input that an upright warp shows, as x1, y1, x2, y2. */
  private static double[] shown(Warp warp) {
    Matrix back = warp.matrix().inverse();
    Size canvas = warp.canvas();
    return new double[] {
      back.mapX(0, 0),
      back.mapY(0, 0),
      back.mapX(canvas.width(), canvas.height()),
      back.mapY(canvas.width(), canvas.height())
    };
  }

  @Nested
  @Contract(
      step = "crop_to_box",
      examples = {
        "size: [64, 48], scale_std: 0.35, rotation_std: 45, rotation_p: 0.6",
        "size: 40, margin: 2, half_body_p: 1"
      },
      refused = {"size: 8, margin: 0", "size: 8, scale_std: 1"},
      keepsSize = false)
  class ToBox extends StepContract {
    private static final String HALF =
        "size: 8, margin: 1, half_body_p: 0.5, half_body_min_joints: 5, upper_body: [0, 1, 2], upper_body_p: 0.75";

    @Override
    protected void knownAnswers() {
      Warp warp = (Warp) with("size: [256, 192]").draw(0, SIZE, BOX).get(0);
      assertThat(shown(warp)).containsExactly(new double[] {32.5, 30, 107.5, 130}, within(1e-9));
    }

    @Test
    void scaleAndAngleAreClippedNormals() {
      List<Matrix> maps =
          with("size: 60, margin: 1, scale_std: 0.35, rotation_std: 45, rotation_p: 0.6")
              .draws(SIZE, BOX)
              .stream()
              .map(drawn -> ((Warp) drawn.get(0)).matrix())
              .toList();
      List<Double> growths = maps.stream().map(map -> 1 / Math.hypot(map.a(), map.b())).toList();
      List<Double> angles =
          maps.stream().map(map -> Math.abs(Math.toDegrees(Math.atan2(map.b(), map.a())))).toList();
      assertThat(growths).allMatch(growth -> Math.abs(growth - 1) < 0.350001);
      assertShare(growths, growth -> growth > 1.349999, 0.1587);
      assertShare(growths, growth -> growth < 0.825, 0.3085);
      assertThat(angles).allMatch(angle -> angle < 90.00001);
      assertShare(angles, angle -> angle == 0, 0.4);
      assertShare(angles, angle -> angle > 45, 0.6 * 0.3173);
    }

    @Test
    void halfABodyIsFramedAroundItsJointsMean() {
      List<Warp> warps = warps(with(HALF), SIZE, person(2, 2));
      assertShare(warps, warp -> shows(warp, 40, 50, 100, 110), 0.5);
      assertShare(warps, warp -> shows(warp, 45.5, 49.5, 75.5, 79.5), 0.375);
      assertShare(warps, warp -> shows(warp, 58, 68, 103, 113), 0.125);
    }

    @Test
    void aHalfWithTwoJointsIsPassedOverAndTooFewKeepTheBox() {
      assertShare(
          warps(with(HALF), SIZE, person(0, 1)), warp -> shows(warp, 58, 68, 103, 113), 0.5);
      assertThat(warps(with(HALF), SIZE, person(0, 0)))
          .allMatch(warp -> shows(warp, 40, 50, 100, 110));
    }

    @Test
    void aSampleWithNoBoxIsRejectedWithAdvice() {
      assertThat(
              with("size: 8").run("fused", List.of(Sample.of("a", RgbImage.black(SIZE))), 0).get(0))
          .isInstanceOfSatisfying(
              Outcome.Rejected.class,
              rejected -> assertThat(rejected.reason()).contains("needs a box", "--per-box"));
    }

    /**
     * Three upper joints and three lower ones, with the first's and the last's visibility given.
     */
    private static Annotations person(int first, int last) {
      float[][] joints = {
        {50, 62, first}, {70, 62, 2}, {60, 68, 1}, {65, 90, 2}, {95, 90, 2}, {80, 90, last}
      };
      return new Annotations(
          null, null, new float[][] {BOX}, new long[1], new float[][][] {joints}, null, null);
    }

    private static boolean shows(Warp warp, double... edges) {
      double[] shown = shown(warp);
      return IntStream.range(0, 4).allMatch(i -> Math.abs(shown[i] - edges[i]) < 1e-3);
    }
  }

  @Nested
  @Contract(
      step = "class_share_crop",
      examples = {"size: 40", "size: [36, 99], max_share: 0.07"},
      refused = "size: 8, max_share: 0",
      keepsSize = false)
  class ClassShare extends StepContract {
    private static final Size ROW = new Size(7, 1);

    /** Of the four windows of four pixels, the last alone has no class on three quarters. */
    @Override
    protected void knownAnswers() {
      Annotations row = masked(1, 1, 1, 1, 1, 2, 2);
      assertShare(warps(with("size: 4, redraws: 0"), ROW, row), ClassShare::isLast, 0.25);
      assertShare(
          warps(with("size: 4, redraws: 2"), ROW, row), ClassShare::isLast, 1 - Math.pow(0.75, 3));
      assertShare(warps(with("size: 4"), ROW, row), ClassShare::isLast, 1 - Math.pow(0.75, 11));
      assertThat(with("size: [4, 99]").sizeAfter(new Size(50, 50))).isEqualTo(new Size(50, 4));
    }

    @Test
    void ignoredPixelsCountForNoClass() {
      Annotations row = masked(255, 255, 255, 255, 1, 255, 2);
      assertThat(warps(with("size: 4, redraws: 99"), ROW, row)).allMatch(ClassShare::isLast);
    }

    @Test
    void withNoMaskAnyWindowWillDo() {
      assertUniformIntegers(
          with("size: 4").drawn(Warp.class, ROW, warp -> 0 - warp.matrix().c()), 0, 3);
    }

    private static boolean isLast(Warp crop) {
      return crop.matrix().c() == -3;
    }

    private static Annotations masked(int... ids) {
      return new Annotations(
          null, Pictures.mask(ROW, (x, y) -> ids[x]), null, null, null, null, null);
    }
  }
}
