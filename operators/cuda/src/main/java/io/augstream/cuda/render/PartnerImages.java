package io.augstream.cuda.render;

import io.augstream.cuda.device.DeviceImage;
import io.augstream.plan.Plan;
import io.augstream.plan.SinglePass;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Primitive;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * The pictures that a plan's pastes show. They are all asked for at the start, since a paste may be
 * reached only after a round trip, when it is too late to upload one.
 */
final class PartnerImages {
  private final Map<Integer, DeviceView> pictures = new HashMap<>();

  private PartnerImages() {}

  static PartnerImages of(Plan plan, Function<Integer, DeviceImage> source) {
    PartnerImages partners = new PartnerImages();
    for (Plan.Windowed each : plan.passes()) {
      if (each.pass() instanceof SinglePass single) {
        partners.gather(single.primitive(), source);
      }
    }
    return partners;
  }

  DeviceView get(int partner) {
    return Objects.requireNonNull(pictures.get(partner));
  }

  private void gather(Primitive primitive, Function<Integer, DeviceImage> source) {
    if (primitive instanceof Paste paste) {
      for (Paste.Layer layer : paste.layers()) {
        if (layer.partner() != Paste.Layer.SELF) {
          pictures.computeIfAbsent(
              layer.partner(), partner -> DeviceView.of(source.apply(partner)));
        }
        layer.primitives().forEach(inner -> gather(inner, source));
      }
    }
  }
}
