package io.augstream.primitive;

import java.util.function.Function;

/** A primitive whose result at a pixel depends on that pixel's color alone. */
public sealed interface Pointwise extends Primitive permits ColorMatrix, ToneCurve, HsvShift {

  @Override
  default <R> R match(
      Function<Warp, R> warp,
      Function<Resize, R> resize,
      Function<Pointwise, R> pointwise,
      Function<Standalone, R> standalone) {
    return pointwise.apply(this);
  }

  <R> R match(
      Function<ColorMatrix, R> matrix, Function<ToneCurve, R> curve, Function<HsvShift, R> shift);
}
