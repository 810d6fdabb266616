package io.augstream.primitive;

/** A primitive that moves pixels, and the targets with them. */
public sealed interface Geometry extends Primitive permits Warp, Resize, Displace {
  Sampling sampling();
}
