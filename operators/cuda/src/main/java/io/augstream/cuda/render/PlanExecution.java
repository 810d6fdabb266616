package io.augstream.cuda.render;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.plan.ColorPass;
import io.augstream.plan.MovePass;
import io.augstream.plan.Pass;
import io.augstream.plan.Plan;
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
import io.augstream.primitive.Pointwise;
import io.augstream.primitive.Primitive;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One plan on its way through its passes. */
final class PlanExecution {
  private final BatchContext context;
  private final LaunchSchedule schedule;
  private final List<Plan.Windowed> passes;
  private final PartnerImages partners;
  private int next;
  private LazyImage image;
  private @Nullable HostRoundTrip roundTrip;

  PlanExecution(BatchContext context, DeviceView source, Plan plan, PartnerImages partners) {
    this.context = context;
    this.partners = partners;
    schedule = context.schedule();
    passes = plan.passes();
    image = new LazyImage(schedule, source.within(plan.window()));
  }

  /** Goes on until a pass needs a round trip, and returns whether it came to the end instead. */
  boolean advance() {
    while (true) {
      if (roundTrip != null) {
        LazyImage resumed = roundTrip.resume();
        if (resumed == null) {
          return false;
        }
        image = resumed;
        roundTrip = null;
      }
      if (next == passes.size()) {
        return true;
      }
      Plan.Windowed each = passes.get(next++);
      take(each.pass(), each.input(), each.window());
    }
  }

  /** The last canvas, once {@link #advance} has come to the end. */
  LazyImage result() {
    return image;
  }

  private void take(Pass pass, Size input, Rect window) {
    if (pass instanceof MovePass move) {
      image = image.move(move, input, window);
    } else if (pass instanceof ResizePass resize) {
      image = SeparableKernel.resize(schedule, image, resize, window);
    } else if (pass instanceof WarpPass warp) {
      sweep(new WarpKernel(schedule, warp, image.window(), input, window), window);
    } else if (pass instanceof ColorPass color) {
      for (Pointwise change : color.changes()) {
        image.color(change);
      }
    } else {
      takeSingle((SinglePass) pass, input, window);
    }
  }

  private void takeSingle(SinglePass pass, Size input, Rect window) {
    Primitive primitive = pass.primitive();
    if (primitive instanceof Measure measure) {
      roundTrip = context.measurements().add(image.region(), measure, window);
    } else if (primitive instanceof Blur blur) {
      image = SeparableKernel.blur(schedule, image, blur, window);
    } else if (primitive instanceof Convolution filter) {
      sweep(ConvolutionKernel.of(schedule.stream, filter, pass.canvas()), window);
    } else if (primitive instanceof Displace grid) {
      sweep(DisplaceKernel.of(schedule.stream, grid, image.window(), input, pass.canvas()), window);
    } else if (primitive instanceof Patch patch) {
      image.patch(patch);
    } else if (primitive instanceof Noise noise) {
      image.noise(noise);
    } else if (primitive instanceof Paste) {
      roundTrip = new PasteExecution(context, image, pass, window, partners);
    } else {
      roundTrip = context.filters().add(image, (Filter) primitive, window);
    }
  }

  private void sweep(PixelKernel kernel, Rect window) {
    image = new LazyImage(schedule, image.asInput(), kernel, window);
  }
}
