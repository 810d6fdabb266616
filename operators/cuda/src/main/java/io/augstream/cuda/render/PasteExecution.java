package io.augstream.cuda.render;

import io.augstream.image.Rect;
import io.augstream.plan.Plan;
import io.augstream.plan.Planner;
import io.augstream.primitive.Paste;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A paste. Its layers' plans advance side by side, so they share their round trips. */
final class PasteExecution implements PassResult {
  private final LazyImage under;
  private final List<Paste.Layer> layers = new ArrayList<>();
  private final List<PlanExecution> executions = new ArrayList<>();

  PasteExecution(
      BatchContext context, LazyImage input, Paste paste, Rect window, PartnerImages partners) {
    DeviceView self = paste.pastesItself() ? input.region() : null;
    under = self == null ? input : new LazyImage(context.schedule(), self.within(window));
    for (Paste.Layer layer : paste.layers()) {
      DeviceView source =
          layer.partner() == Paste.Layer.SELF
              ? Objects.requireNonNull(self)
              : partners.get(layer.partner());
      Plan plan = Planner.plan(source.window().size(), layer, window);
      if (plan != null) {
        layers.add(layer);
        executions.add(new PlanExecution(context, source, plan, partners));
      }
    }
  }

  @Override
  public @Nullable LazyImage resume() {
    List<@Nullable LazyImage> made = new ArrayList<>();
    executions.forEach(execution -> made.add(execution.advance()));
    if (made.contains(null)) {
      return null;
    }
    for (int i = 0; i < layers.size(); i++) {
      under.layer(Objects.requireNonNull(made.get(i)).region(), layers.get(i));
    }
    return under;
  }
}
