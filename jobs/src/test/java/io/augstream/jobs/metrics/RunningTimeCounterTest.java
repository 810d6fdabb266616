package io.augstream.jobs.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RunningTimeCounterTest {
  @Test
  void showsAllTheTimeThatItRanWheneverItIsRead() {
    var random = new SplittableRandom(1);
    // System.nanoTime() may overflow.
    var now = new AtomicLong(Long.MAX_VALUE - 50_000);
    var stopwatch = new RunningTimeCounter(now::get);
    long expected = 0;
    for (int i = 0; i < 500; i++) {
      boolean running = random.nextBoolean();
      if (running) {
        stopwatch.start();
      } else {
        stopwatch.stop();
      }
      long nanos = random.nextLong(1000);
      now.addAndGet(nanos);
      expected += running ? nanos : 0;
      assertThat(stopwatch.get()).isEqualTo(expected / 1e9);
    }
  }
}
