package io.augstream.cuda.render;

import io.augstream.plan.Plan;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** One plan on its way through its passes. */
final class PlanExecution {
  private final BatchContext context;
  private final Iterator<Plan.Windowed> passes;
  private final PartnerImages partners;
  private PassResult pending;

  PlanExecution(BatchContext context, DeviceView source, Plan plan, PartnerImages partners) {
    this.context = context;
    this.partners = partners;
    passes = plan.passes().iterator();
    pending = () -> new LazyImage(context.schedule(), source.within(plan.window()));
  }

  /** Goes on until a pass needs a round trip, and returns null then; else the last canvas. */
  @Nullable LazyImage advance() {
    LazyImage image = pending.resume();
    while (image != null && passes.hasNext()) {
      Plan.Windowed each = passes.next();
      pending =
          each.pass()
              .accept(
                  new PassScheduler(
                      context, partners, image, each.input(), each.pass().canvas(), each.window()));
      image = pending.resume();
    }
    if (image != null) {
      LazyImage last = image;
      pending = () -> last;
    }
    return image;
  }
}
