package io.augstream.plan;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Blur;
import io.augstream.primitive.Border;
import io.augstream.primitive.Convolution;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Pointwise;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Warp;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fuses a view's primitives into passes. */
public final class Planner {
  private final List<Pass> passes = new ArrayList<>();
  private final Size source;

  private Planner(Size source) {
    this.source = source;
  }

  /** Plans each view of one source, all from the same scale of it. */
  public static List<Plan> plan(Size source, List<List<Primitive>> views, boolean mayReduce) {
    List<@Nullable LeadingResize> openings = new ArrayList<>(views.size());
    int reduction = mayReduce ? 8 : 1;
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
    int next = 0;
    while (next < primitives.size()) {
      Primitive primitive = primitives.get(next++);
      Size canvas = canvas();
      if (primitive instanceof Warp warp && !warp.matrix().movesWholePixels()) {
        WarpChain chain = new WarpChain(canvas);
        chain.add(warp);
        while (next < primitives.size()
            && primitives.get(next) instanceof Warp later
            && chain.add(later)) {
          next++;
        }
        chain.emit(passes, 1);
      } else if (primitive instanceof Pointwise first) {
        List<Pointwise> changes = new ArrayList<>(List.of(first));
        while (next < primitives.size() && primitives.get(next) instanceof Pointwise later) {
          changes.add(later);
          next++;
        }
        passes.add(new ColorPass(changes, canvas));
      } else {
        addAlone(primitive, canvas);
      }
    }
  }

  private void addAlone(Primitive primitive, Size canvas) {
    if (primitive instanceof Warp warp) {
      passes.add(MovePass.of(warp));
    } else if (primitive instanceof Resize resize) {
      if (!resize.canvas().equals(canvas)) {
        passes.add(ResizePass.of(resize, canvas.bounds(), canvas, 1));
      }
    } else {
      Border reflect = Border.of(Border.Mode.REFLECT);
      if (primitive instanceof Blur blur) {
        passes.add(
            MovePass.pad(
                canvas, blur.horizontal().length / 2, blur.vertical().length / 2, reflect));
      } else if (primitive instanceof Convolution filter) {
        passes.add(MovePass.pad(canvas, filter.side() / 2, filter.side() / 2, reflect));
      } else if (primitive instanceof Displace displace) {
        passes.add(MovePass.pad(canvas, WarpPass.APRON, WarpPass.APRON, displace.border()));
      }
      passes.add(new SinglePass(primitive, canvas));
    }
  }

  private Size canvas() {
    return passes.isEmpty() ? source : passes.get(passes.size() - 1).canvas();
  }
}
