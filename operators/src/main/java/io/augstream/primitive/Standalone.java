package io.augstream.primitive;

import java.util.function.Function;

/** A primitive that fuses with no other, and so is a pass of its own in a plan. */
public sealed interface Standalone extends Primitive
    permits Displace, Measure, Blur, Convolution, Patch, Noise, Paste, Filter {
  <R> R accept(Visitor<R> visitor);

  @Override
  default <R> R byKind(
      Function<Geometry, R> geometry, Function<Pointwise, R> color, Function<Standalone, R> other) {
    return other.apply(this);
  }

  /** Every engine implements this, so a new kind does not compile until all of them run it. */
  interface Visitor<R> {
    R displace(Displace displace);

    R measure(Measure measure);

    R blur(Blur blur);

    R convolution(Convolution convolution);

    R patch(Patch patch);

    R noise(Noise noise);

    R paste(Paste paste);

    R filter(Filter filter);
  }
}
