package io.augstream.step;

import io.augstream.primitive.Primitive;
import java.util.ArrayList;
import java.util.List;

/** A step that runs other steps, and so has their outputs, partners and labels. */
public record Composite(Step body, int outputs, boolean takesPartners, int mixedLabels)
    implements Step {

  /** All the steps, one after another. */
  public static Step sequence(List<? extends Step> steps) {
    return eachOnce(steps, (draw, canvas) -> run(steps, draw, canvas));
  }

  /** For a body that runs each of the children at most once. */
  public static Step eachOnce(List<? extends Step> children, Step body) {
    return of(children, children.stream().mapToInt(Step::mixedLabels).sum(), body);
  }

  /** For a body that runs at most {@code count} children in all, maybe the same one again. */
  public static Step upTo(int count, List<? extends Step> children, Step body) {
    return of(
        children, count * children.stream().mapToInt(Step::mixedLabels).max().orElse(0), body);
  }

  /** Draws steps in order, each on the canvas that the one before leaves. */
  public static List<Primitive> run(List<? extends Step> steps, Draw draw, Canvas canvas) {
    List<Primitive> all = new ArrayList<>();
    Canvas current = canvas;
    for (int i = 0; i < steps.size(); i++) {
      List<Primitive> drawn = steps.get(i).draw(draw, current);
      all.addAll(drawn);
      if (!drawn.isEmpty() && i + 1 < steps.size()) {
        current = current.after(drawn);
      }
    }
    return all;
  }

  private static Step of(List<? extends Step> children, int mixedLabels, Step body) {
    if (children.stream().filter(child -> child.outputs() > 1).count() > 1) {
      throw new IllegalArgumentException("only one step may have several outputs");
    }
    return new Composite(
        body,
        children.stream().mapToInt(Step::outputs).max().orElse(1),
        children.stream().anyMatch(Step::takesPartners),
        mixedLabels);
  }

  @Override
  public List<Primitive> draw(Draw draw, Canvas canvas) {
    return body.draw(draw, canvas);
  }
}
