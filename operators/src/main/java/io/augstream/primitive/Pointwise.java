package io.augstream.primitive;

/** A primitive whose result at a pixel depends on that pixel's color alone. */
public sealed interface Pointwise extends Primitive permits ColorMatrix, ToneCurve, HsvShift {}
