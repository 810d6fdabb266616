package io.augstream.plan;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Filter;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Standalone;

/**
 * A primitive that fuses with no other. The input of one that looks at neighbors has been padded on
 * each side by as much as it can reach past an edge.
 */
public record SinglePass(Standalone primitive, Size canvas) implements Pass {
  @Override
  public Rect reads(Rect window, Size input) {
    if (primitive instanceof Displace displace) {
      int shift = WarpPass.APRON;
      double dx = Displace.largest(displace.dx());
      double dy = Displace.largest(displace.dy());
      Border.Mode border = displace.border().mode();
      Span x =
          WarpPass.sampled(
              window.x() + shift - dx, window.right() + shift + dx, input.width(), border);
      return x.by(
          WarpPass.sampled(
              window.y() + shift - dy, window.bottom() + shift + dy, input.height(), border));
    }
    if (primitive instanceof Measure
        || primitive instanceof Filter
        || (primitive instanceof Paste paste && paste.pastesItself())) {
      return input.bounds();
    }
    int wider = input.width() - canvas.width();
    int taller = input.height() - canvas.height();
    return new Rect(window.x(), window.y(), window.width() + wider, window.height() + taller);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return primitive.accept(visitor);
  }

  @Override
  public String describe() {
    if (primitive instanceof Paste paste) {
      int layers = paste.layers().size();
      return "paste " + layers + (layers == 1 ? " layer" : " layers");
    }
    return primitive instanceof Measure
        ? "measure, then colour: " + primitive
        : primitive.toString();
  }
}
