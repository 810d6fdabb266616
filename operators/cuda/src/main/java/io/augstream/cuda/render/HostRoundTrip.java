package io.augstream.cuda.render;

import org.jspecify.annotations.Nullable;

/** A pass that needs the host. */
interface HostRoundTrip {
  /**
   * The pass's result. It is asked for once after each round trip.
   *
   * @return null if that takes another
   */
  @Nullable LazyImage resume();
}
