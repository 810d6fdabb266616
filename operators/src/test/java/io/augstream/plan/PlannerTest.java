package io.augstream.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Matrix;
import io.augstream.image.Orientation;
import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Patch;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.ToneCurve;
import io.augstream.primitive.Warp;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlannerTest {
  private static final Size SOURCE = new Size(1600, 1200);

  private static Plan plan(Primitive... primitives) {
    return Planner.plan(SOURCE, List.of(List.of(primitives)), 8).get(0);
  }

  private static long resamples(Plan plan) {
    return plan.passes().stream()
        .filter(each -> each.pass() instanceof WarpPass || each.pass() instanceof ResizePass)
        .count();
  }

  private static Warp turn(double degrees, Sampling sampling) {
    return new Warp(Matrix.rotation(degrees), SOURCE, sampling, Border.BLACK);
  }

  private static Resize resize(int side) {
    return new Resize(new Size(side, side), Sampling.BILINEAR);
  }

  @Test
  void warpsAndFlipsShareOneResample() {
    Warp flip = Warp.turn(Orientation.MIRRORED, SOURCE);
    assertThat(resamples(plan(turn(10, Sampling.BILINEAR), flip, turn(5, Sampling.BILINEAR))))
        .isEqualTo(1);
  }

  @Test
  void aCoarseOrBlockyCanvasIsReallyMade() {
    Warp shrink = new Warp(Matrix.scaling(0.2, 0.2), SOURCE, Sampling.BILINEAR, Border.BLACK);
    assertThat(resamples(plan(shrink, turn(5, Sampling.BILINEAR)))).isEqualTo(2);
    assertThat(resamples(plan(turn(10, Sampling.NEAREST), turn(5, Sampling.NEAREST)))).isEqualTo(2);
    assertThat(resamples(plan(resize(32), resize(224)))).isEqualTo(2);
  }

  @Test
  void onlyTheCropIsRead() {
    Rect crop = new Rect(101, 203, 300, 280);
    assertThat(plan(ColorMatrix.linear(2, 0), Warp.crop(crop), resize(224)).window())
        .isEqualTo(crop);
    assertThat(plan(Warp.turn(Orientation.MIRRORED, SOURCE), Warp.crop(crop)).window())
        .isEqualTo(new Rect(1199, 203, 300, 280));
  }

  @Test
  void aMeasureReadsItsWholeCanvas() {
    Measure.OfMeans measure = (red, green, blue) -> ColorMatrix.linear(1, red);
    assertThat(plan(measure, Warp.crop(new Rect(0, 0, 9, 9))).window()).isEqualTo(SOURCE.bounds());
  }

  @Test
  void aStrongShrinkReducesTheSourceButReadsNothingThatWasCropped() {
    Plan plan = plan(Warp.crop(new Rect(101, 203, 901, 900)), resize(90));
    assertThat(plan.reduction()).isEqualTo(4);
    assertThat(plan.window()).isEqualTo(Rect.between(26, 51, 250, 275));
  }

  @Test
  void theSourceStaysWholeScaleWhereThatMatters() {
    assertThat(plan(resize(1000)).reduction()).isEqualTo(1);
    assertThat(plan(new Resize(new Size(50, 50), Sampling.NEAREST)).reduction()).isEqualTo(1);
    assertThat(
            plan(ToneCurve.of(level -> level < 128 ? level : 255 - level), resize(50)).reduction())
        .isEqualTo(1);
    List<List<Primitive>> views = List.of(List.of(resize(50)), List.of(resize(1000)));
    assertThat(Planner.plan(SOURCE, views, 8)).extracting(Plan::reduction).containsExactly(1, 1);
  }

  @Test
  void reorderingMovesColorsPastWarpsAndNothingElse() {
    Primitive color = ColorMatrix.linear(2, 0);
    Primitive warp = turn(10, Sampling.BILINEAR);
    Primitive patch = new Patch(SOURCE.bounds(), Rgb.BLACK, null);
    assertThat(Reorder.pointwise(List.of(color, warp, color, warp, color, patch, warp)))
        .containsExactly(color, warp, warp, color, color, patch, warp);
  }
}
