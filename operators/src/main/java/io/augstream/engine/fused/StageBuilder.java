package io.augstream.engine.fused;

import io.augstream.decoder.RgbRows;
import io.augstream.engine.opencv.OpenCvFilters;
import io.augstream.image.Raster;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.plan.ColorPass;
import io.augstream.plan.MovePass;
import io.augstream.plan.Pass;
import io.augstream.plan.Plan;
import io.augstream.plan.Planner;
import io.augstream.plan.ResizePass;
import io.augstream.plan.WarpPass;
import io.augstream.primitive.Blur;
import io.augstream.primitive.Convolution;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Filter;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Noise;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Patch;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;

/** Makes the stage of one pass, which reads {@code input} and makes this window of its canvas. */
record StageBuilder(
    Stage input,
    Size inputSize,
    Size canvas,
    Rect window,
    OpenCvFilters filters,
    List<RgbImage> partners)
    implements Pass.Visitor<Stage> {
  /** The last stage, given the stage that makes the plan's window of the source. */
  static Stage chain(Stage source, Plan plan, OpenCvFilters filters, List<RgbImage> partners) {
    Stage stage = source;
    for (Plan.Windowed each : plan.passes()) {
      Pass pass = each.pass();
      stage =
          pass.accept(
              new StageBuilder(
                  stage, each.input(), pass.canvas(), each.window(), filters, partners));
    }
    return stage;
  }

  @Override
  public Stage move(MovePass pass) {
    return MoveStage.of(input, pass, inputSize, window);
  }

  @Override
  public Stage resize(ResizePass pass) {
    return new ResizeStage(input, pass, window);
  }

  @Override
  public Stage warp(WarpPass pass) {
    return new WarpStage(input, pass, inputSize, window);
  }

  @Override
  public Stage color(ColorPass pass) {
    return new ColorStage(input, pass.changes());
  }

  @Override
  public Stage displace(Displace grid) {
    return new DisplaceStage(input, grid, inputSize, canvas, window);
  }

  @Override
  public Stage measure(Measure measure) {
    return ColorStage.measured(input, measure, window);
  }

  @Override
  public Stage blur(Blur blur) {
    return new BlurStage(input, blur, window);
  }

  @Override
  public Stage convolution(Convolution filter) {
    return new ConvolutionStage(input, filter, canvas, window);
  }

  @Override
  public Stage patch(Patch patch) {
    return AreaStage.patch(input, patch);
  }

  @Override
  public Stage noise(Noise noise) {
    return AreaStage.noise(input, noise);
  }

  @Override
  public Stage filter(Filter filter) {
    byte[] rgb = input.scratch.bytes(3 * canvas.pixels());
    filters.apply(filter, input.asRgb(rgb), rgb, canvas);
    return new SourceStage(new RgbRows(ByteBuffer.wrap(rgb), canvas), window, input.scratch);
  }

  @Override
  public Stage paste(Paste paste) {
    Scratch scratch = input.scratch;
    Raster self = paste.pastesItself() ? input.whole() : null;
    Stage stage = self == null ? input : new RasterStage(self, window, scratch);
    for (Paste.Layer layer : paste.layers()) {
      RgbImage partner = layer.partner() == Paste.Layer.SELF ? null : partners.get(layer.partner());
      Plan plan = Planner.plan(partner == null ? canvas : partner.size(), layer, window);
      if (plan != null) {
        Stage source =
            partner == null
                ? new RasterStage(Objects.requireNonNull(self), plan.window(), scratch)
                : new SourceStage(RgbRows.of(partner), plan.window(), scratch);
        stage = AreaStage.layer(stage, chain(source, plan, filters, partners), layer);
      }
    }
    return stage;
  }
}
