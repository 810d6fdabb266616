package io.augstream.cuda.render;

import org.jspecify.annotations.Nullable;

/** What a pass makes: at once, or after round trips to the host. */
interface PassResult {
  /** It is asked for at once, and then after each round trip, for as long as it gives null. */
  @Nullable LazyImage resume();
}
