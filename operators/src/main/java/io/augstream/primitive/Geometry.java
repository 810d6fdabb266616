package io.augstream.primitive;

import java.util.function.Function;

/** A primitive that moves pixels, and the targets with them. */
public sealed interface Geometry extends Primitive permits Warp, Resize, Displace {
  Sampling sampling();

  <R> R match(Function<Warp, R> warp, Function<Resize, R> resize, Function<Displace, R> displace);

  @Override
  default <R> R byKind(
      Function<Geometry, R> geometry, Function<Pointwise, R> color, Function<Standalone, R> other) {
    return geometry.apply(this);
  }
}
