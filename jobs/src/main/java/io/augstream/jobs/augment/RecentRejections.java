package io.augstream.jobs.augment;

import io.augstream.sample.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** A few of this JVM's rejections, for a terminal to show. The full list is on the topic. */
public final class RecentRejections {
  private static final BlockingQueue<Outcome.Rejected> UNSEEN = new ArrayBlockingQueue<>(64);

  private RecentRejections() {}

  /** Those since the last call, as far as there was room. */
  public static List<Outcome.Rejected> take() {
    List<Outcome.Rejected> taken = new ArrayList<>();
    UNSEEN.drainTo(taken);
    return taken;
  }

  static void add(Outcome.Rejected rejected) {
    var unused = UNSEEN.offer(rejected);
  }
}
