package io.augstream.engine.fused;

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
import io.augstream.plan.SinglePass;
import io.augstream.plan.WarpPass;
import io.augstream.primitive.Blur;
import io.augstream.primitive.Convolution;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Filter;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Noise;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Patch;
import io.augstream.primitive.Primitive;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds the chain of stages for a plan. */
final class StageBuilder {
  private final Scratch scratch;
  private final OpenCvFilters filters;
  private final List<RgbImage> partners;

  StageBuilder(Scratch scratch, OpenCvFilters filters, List<RgbImage> partners) {
    this.scratch = scratch;
    this.filters = filters;
    this.partners = partners;
  }

  /** The last stage, given the stage that makes the plan's window of the source. */
  Stage chain(Stage source, Plan plan) {
    Stage stage = source;
    for (Plan.Windowed each : plan.passes()) {
      Pass pass = each.pass();
      if (pass instanceof MovePass move) {
        stage = MoveStage.of(stage, move, each.input(), each.window());
      } else if (pass instanceof ResizePass resize) {
        stage = new ResizeStage(stage, resize, each.window());
      } else if (pass instanceof WarpPass warp) {
        stage = new WarpStage(stage, warp, each.input(), each.window());
      } else if (pass instanceof ColorPass color) {
        stage = new ColorStage(stage, color.changes());
      } else {
        stage = single(stage, (SinglePass) pass, each.input(), each.window());
      }
    }
    return stage;
  }

  private Stage single(Stage input, SinglePass pass, Size size, Rect window) {
    Primitive primitive = pass.primitive();
    if (primitive instanceof Measure measure) {
      return ColorStage.measured(input, measure, window);
    } else if (primitive instanceof Blur blur) {
      return new BlurStage(input, blur, window);
    } else if (primitive instanceof Convolution filter) {
      return new ConvolutionStage(input, filter, pass.canvas(), window);
    } else if (primitive instanceof Displace grid) {
      return new DisplaceStage(input, grid, size, pass.canvas(), window);
    } else if (primitive instanceof Patch patch) {
      return AreaStage.patch(input, patch);
    } else if (primitive instanceof Noise noise) {
      return AreaStage.noise(input, noise);
    } else if (primitive instanceof Paste paste) {
      return pasted(input, paste, pass.pastesItself() ? input.whole() : null, window);
    }
    byte[] rgb = scratch.bytes(3 * size.pixels());
    filters.apply((Filter) primitive, input.asRgb(rgb), rgb, size);
    return new RgbStage(ByteBuffer.wrap(rgb), size, window, scratch);
  }

  private Stage pasted(Stage input, Paste paste, @Nullable Raster self, Rect window) {
    Stage stage = self == null ? input : new RasterStage(self, window, scratch);
    for (Paste.Layer layer : paste.layers()) {
      RgbImage partner = layer.partner() == Paste.Layer.SELF ? null : partners.get(layer.partner());
      Size size = partner == null ? input.window.size() : partner.size();
      Plan plan = Planner.plan(size, layer, window);
      if (plan != null) {
        Stage source =
            partner == null
                ? new RasterStage(Objects.requireNonNull(self), plan.window(), scratch)
                : new RgbStage(ByteBuffer.wrap(partner.pixels()), size, plan.window(), scratch);
        stage = AreaStage.layer(stage, chain(source, plan), layer);
      }
    }
    return stage;
  }
}
