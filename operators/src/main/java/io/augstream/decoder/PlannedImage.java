package io.augstream.decoder;

import io.augstream.codec.ImageHeader;
import io.augstream.image.Orientation;
import io.augstream.image.Rect;
import io.augstream.plan.Plan;
import io.augstream.plan.Planner;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Warp;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * How all the views of one source are made.
 *
 * @param plans one for each view, from the picture as it is stored
 */
public record PlannedImage(Decoder.Image image, List<Plan> plans) {
  static PlannedImage of(Decoder.Image image, ImageHeader header, List<List<Primitive>> views) {
    if (header.orientation() != Orientation.UPRIGHT) {
      Primitive turn = Warp.turn(header.orientation(), header.stored());
      views =
          views.stream()
              .map(view -> Stream.concat(Stream.of(turn), view.stream()).toList())
              .toList();
    }
    return new PlannedImage(image, Planner.plan(header.stored(), views, image.maxReduction()));
  }

  /** Decodes what the plans read. */
  public Decoder.Window decode() {
    return image.decode(window(), reduction());
  }

  /** The source is decoded at one over this. */
  public int reduction() {
    return plans.get(0).reduction();
  }

  /** The part of the reduced source that any view reads. */
  public Rect window() {
    Rect hull = Rect.EMPTY;
    for (Plan plan : plans) {
      hull = hull.hull(plan.window());
    }
    return hull;
  }

  /** Each view's plan, in words. */
  public List<String> describe() {
    List<String> lines = new ArrayList<>();
    for (int view = 0; view < plans.size(); view++) {
      String prefix = plans.size() == 1 ? "" : "view " + view + ": ";
      plans.get(view).describe().forEach(line -> lines.add(prefix + line));
    }
    return lines;
  }
}
