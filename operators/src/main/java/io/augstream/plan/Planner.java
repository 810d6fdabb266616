package io.augstream.plan;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Blur;
import io.augstream.primitive.Border;
import io.augstream.primitive.Convolution;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Geometry;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Pointwise;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Standalone;
import io.augstream.primitive.Warp;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fuses a view's primitives into passes. */
public final class Planner {
  private final List<Pass> passes = new ArrayList<>();
  private final Size source;

  private Planner(Size source) {
    this.source = source;
  }

  /** Plans each view of one source, all from the same scale of it. */
  public static List<Plan> plan(Size source, List<List<Primitive>> views, int maxReduction) {
    List<@Nullable LeadingResize> openings = new ArrayList<>(views.size());
    int reduction = maxReduction;
    for (List<Primitive> view : views) {
      LeadingResize opening = LeadingResize.find(source, view);
      openings.add(opening);
      reduction = opening == null || reduction == 1 ? 1 : Math.min(reduction, opening.reduction());
    }
    List<Plan> plans = new ArrayList<>(views.size());
    for (int view = 0; view < views.size(); view++) {
      Planner planner = new Planner(source.reduced(reduction));
      List<Primitive> rest = views.get(view);
      LeadingResize opening = openings.get(view);
      if (opening != null) {
        planner.open(opening, reduction);
        rest = rest.subList(opening.length(), rest.size());
      }
      planner.addAll(rest);
      plans.add(Plan.of(reduction, planner.source, planner.passes, null));
    }
    return plans;
  }

  /**
   * Plans the part of a layer that shows in a window of the canvas under it.
   *
   * @param source the size of the layer's picture, which is read at full scale
   * @return null if none of it shows
   */
  public static @Nullable Plan plan(Size source, Paste.Layer layer, Rect window) {
    Rect shown =
        Primitive.sizeAfter(source, layer.primitives())
            .bounds()
            .intersection(window.shifted(-layer.x(), -layer.y()));
    if (shown.isEmpty()) {
      return null;
    }
    Planner planner = new Planner(source);
    planner.addAll(layer.primitives());
    return Plan.of(1, source, planner.passes, shown);
  }

  private void open(LeadingResize opening, int reduction) {
    if (reduction == 1) {
      addAll(opening.resampled());
    } else if (!opening.resampled().isEmpty()) {
      Objects.requireNonNull(opening.chain()).emit(passes, reduction);
    }
    opening.emitResize(passes, reduction);
  }

  private void addAll(List<? extends Primitive> primitives) {
    for (int next = 0; next < primitives.size(); ) {
      List<? extends Primitive> rest = primitives.subList(next, primitives.size());
      Function<Geometry, Integer> move =
          geometry -> geometry.match(warp -> addWarps(warp, rest), this::addResize, this::addAlone);
      next += rest.get(0).byKind(move, first -> addColors(rest), this::addAlone);
    }
  }

  /** Returns how many primitives it took, as the next three do. */
  private int addWarps(Warp first, List<? extends Primitive> rest) {
    if (first.matrix().movesWholePixels()) {
      passes.add(MovePass.of(first));
      return 1;
    }
    WarpChain chain = new WarpChain(canvas());
    int taken = 0;
    while (taken < rest.size() && rest.get(taken) instanceof Warp warp && chain.add(warp)) {
      taken++;
    }
    chain.emit(passes, 1);
    return taken;
  }

  private int addColors(List<? extends Primitive> rest) {
    List<Pointwise> changes = new ArrayList<>();
    while (changes.size() < rest.size() && rest.get(changes.size()) instanceof Pointwise change) {
      changes.add(change);
    }
    passes.add(new ColorPass(changes, canvas()));
    return changes.size();
  }

  private int addResize(Resize resize) {
    if (!resize.canvas().equals(canvas())) {
      passes.add(ResizePass.of(resize, canvas().bounds(), canvas(), 1));
    }
    return 1;
  }

  private int addAlone(Standalone primitive) {
    Size canvas = canvas();
    Border reflect = Border.of(Border.Mode.REFLECT);
    if (primitive instanceof Blur blur) {
      passes.add(
          MovePass.pad(canvas, blur.horizontal().length / 2, blur.vertical().length / 2, reflect));
    } else if (primitive instanceof Convolution filter) {
      passes.add(MovePass.pad(canvas, filter.side() / 2, filter.side() / 2, reflect));
    } else if (primitive instanceof Displace displace) {
      passes.add(MovePass.pad(canvas, WarpPass.APRON, WarpPass.APRON, displace.border()));
    }
    passes.add(new SinglePass(primitive, canvas));
    return 1;
  }

  private Size canvas() {
    return passes.isEmpty() ? source : passes.get(passes.size() - 1).canvas();
  }
}
