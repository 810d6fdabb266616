package io.augstream.plan;

import io.augstream.codec.ImageHeader;
import io.augstream.codec.ImageSource;
import io.augstream.codec.jpeg.BaselineJpeg;
import io.augstream.engine.Rendering;
import io.augstream.image.EncodedImage;
import io.augstream.image.Orientation;
import io.augstream.image.Rect;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Warp;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How all the views of one source are made.
 *
 * @param jpeg the source's headers, if windows of it can be decoded
 * @param plans one for each view, from the picture as it is stored
 */
public record ViewPlans(@Nullable BaselineJpeg jpeg, List<Plan> plans) {
  public static ViewPlans of(ImageSource source, List<Rendering> views) {
    List<List<Primitive>> primitives = new ArrayList<>(views.size());
    for (Rendering view : views) {
      primitives.add(view.primitives());
    }
    return ofDrawn(source, primitives);
  }

  /** Takes each view's primitives, which apply to the upright picture. */
  public static ViewPlans ofDrawn(ImageSource source, List<List<Primitive>> views) {
    ImageHeader header = source.header();
    BaselineJpeg jpeg =
        source.picture() instanceof EncodedImage file ? BaselineJpeg.read(file.bytes()) : null;
    if (jpeg != null && !jpeg.size().equals(header.stored())) {
      jpeg = null;
    }
    if (header.orientation() != Orientation.UPRIGHT) {
      Primitive turn = Warp.turn(header.orientation(), header.stored());
      views =
          views.stream()
              .map(view -> Stream.concat(Stream.of(turn), view.stream()).toList())
              .toList();
    }
    return new ViewPlans(jpeg, Planner.plan(header.stored(), views, jpeg != null));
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
