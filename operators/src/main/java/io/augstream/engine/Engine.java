package io.augstream.engine;

import io.augstream.codec.ImageSource;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.DecodeRoute;
import java.util.List;

/** Runs primitives on pixels. An engine owns scratch memory, so each thread needs its own. */
public interface Engine extends AutoCloseable {
  /**
   * Decodes the source once, turns it upright, and writes each view's tensor.
   *
   * @throws BadSampleException if the source can't be decoded
   */
  Decoding render(ImageSource source, List<Rendering> views);

  /** Ends every task, as done or as failed, before it returns. */
  default void render(List<Task> tasks) {
    for (Task task : tasks) {
      try {
        task.done(render(task.source(), task.views()));
      } catch (BadSampleException bad) {
        task.fail(bad);
      }
    }
  }

  /** The most samples that it pays to hand over at once. */
  default int batchSize() {
    return 1;
  }

  @Override
  void close();

  /** How the source was decoded, and how long that took. */
  record Decoding(DecodeRoute route, long nanos) {
    public static final Decoding NONE = new Decoding(DecodeRoute.NONE, 0);
  }
}
