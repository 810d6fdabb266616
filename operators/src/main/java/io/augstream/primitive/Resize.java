package io.augstream.primitive;

import io.augstream.image.Size;
import java.util.function.Function;

/**
 * Stretches the whole input over a new canvas. With {@code antialias}, the filter widens by the
 * factor that the image shrinks, and is renormalized where it meets an edge; without, edge pixels
 * repeat. Nearest sampling reads the pixel under each output center and never antialiases.
 */
public record Resize(Size canvas, Sampling sampling, boolean antialias) implements Geometry {
  public Resize(Size canvas, Sampling sampling) {
    this(canvas, sampling, true);
  }

  @Override
  public Size size(Size input) {
    return canvas;
  }

  @Override
  public <R> R match(
      Function<Warp, R> warp, Function<Resize, R> resize, Function<Displace, R> displace) {
    return resize.apply(this);
  }
}
