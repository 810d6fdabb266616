package io.augstream.primitive;

import java.util.function.Function;

/** A primitive whose result at a pixel depends on that pixel's color alone. */
public sealed interface Pointwise extends Primitive permits ColorMatrix, ToneCurve, HsvShift {

  @Override
  default <R> R byKind(
      Function<Geometry, R> geometry, Function<Pointwise, R> color, Function<Standalone, R> other) {
    return color.apply(this);
  }

  <R> R match(
      Function<ColorMatrix, R> matrix, Function<ToneCurve, R> curve, Function<HsvShift, R> shift);
}
