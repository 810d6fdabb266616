package io.augstream.drills;

import static io.augstream.drills.Scenario.require;
import static io.augstream.drills.Testbed.RECIPE;

import io.augstream.batch.Batching;
import io.augstream.benchmarks.statistics.Percentiles;
import io.augstream.drills.rig.Flink;
import io.augstream.drills.rig.JvmProcess;
import io.augstream.drills.traffic.OutputChecker;
import io.augstream.drills.traffic.RecordSender;
import io.augstream.drills.traffic.TestRecord;
import io.augstream.kafka.flink.Delivery;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.apache.commons.statistics.descriptive.Quantile;

/** Finds a worker's capacity, and then holds it at half of that. */
final class Soak {
  private static final int SLOTS = 2;
  private static final int HEAP_MIB = 1024;
  private static final int RECORDS_IN_FLIGHT = 4 * SLOTS;
  private static final int READINGS = 40;
  private static final double P99_MILLIS = 250;

  /** Has each partition keep only its latest 256 to 384 MiB. */
  private static final Map<String, String> BOUNDED =
      Map.of("retention.bytes", "" + (256 << 20), "segment.bytes", "" + (128 << 20));

  private final RecordSender sender;
  private final OutputChecker checker;
  private final JvmProcess worker;
  private final JvmProcess broker;
  private final List<TestRecord> inputs;
  private final List<String> misses = new ArrayList<>();

  private record Reading(long residentMib, long threads, long descriptors) {}

  /** Totals since the start, or their growth over a stretch. */
  private record Work(double seconds, long images, Duration workerCpu, Duration brokerCpu) {
    Work since(Work start) {
      return new Work(
          seconds - start.seconds,
          images - start.images,
          workerCpu.minus(start.workerCpu),
          brokerCpu.minus(start.brokerCpu));
    }

    double rate() {
      return images / seconds;
    }

    void print(String stretch) {
      say(
          "%s: %,.0f images/s for %.0f s; CPU per image: worker %.0f us, broker %.0f us",
          stretch,
          rate(),
          seconds,
          workerCpu.toNanos() / 1e3 / images,
          brokerCpu.toNanos() / 1e3 / images);
    }
  }

  private Soak(Scenario scenario, JvmProcess worker, JvmProcess broker, List<TestRecord> inputs) {
    sender = scenario.sender;
    checker = scenario.outputs.get(0).checker();
    this.worker = worker;
    this.broker = broker;
    this.inputs = inputs;
  }

  static void run(Testbed testbed, Duration length) throws Exception {
    testbed.endSession();
    List<TestRecord> inputs = testbed.photographs(Batching.DEFAULT_SIZE);
    try (var flink = Flink.session(testbed.build, "soak", new Flink.Slots(SLOTS, HEAP_MIB));
        var scenario = new Scenario(testbed, Delivery.AT_LEAST_ONCE)) {
      for (String topic : List.of(scenario.from(), scenario.outputs.get(0).to())) {
        testbed.topics.alter(testbed.topics.require(topic), BOUNDED);
      }
      scenario.submit(flink, RECIPE, SLOTS);
      var soak = new Soak(scenario, flink.worker(), testbed.broker.process(), inputs);
      // Each a twentieth of the soak: a minute in twenty.
      soak.saturate(length.dividedBy(20));
      Work full = soak.saturate(length.dividedBy(20));
      full.print("capacity");
      scenario.awaitAnswers();
      long heapBefore = flink.worker().liveHeapMib();
      soak.hold(full.rate() / 2, length);
      scenario.awaitAnswers();
      soak.judge("live heap, MiB", heapBefore, flink.worker().liveHeapMib(), 64);
      soak.judgeLatency();
      scenario.settleUnharmed();
      require(soak.misses.isEmpty(), "not met: " + String.join("; ", soak.misses));
    }
  }

  /** Keeps the worker as busy as it can be. */
  private Work saturate(Duration length) throws InterruptedException {
    Work start = work();
    for (long end = System.nanoTime() + length.toNanos(); System.nanoTime() < end; ) {
      if (checker.counts().missing() < RECORDS_IN_FLIGHT * Batching.DEFAULT_SIZE) {
        sender.send(inputs, 1);
      } else {
        Thread.sleep(2);
      }
    }
    return work().since(start);
  }

  private void hold(double imagesPerSecond, Duration length) throws Exception {
    double perRecord =
        inputs.stream().mapToInt(one -> one.answers().size()).average().orElseThrow();
    var unused = checker.takeLatencies();
    Work start = work();
    sender.flow(inputs, imagesPerSecond / perRecord, () -> true);
    List<Reading> readings = new ArrayList<>();
    while (readings.size() < READINGS) {
      Thread.sleep(length.toMillis() / READINGS);
      readings.add(new Reading(worker.residentMib(), worker.threads(), worker.descriptors()));
    }
    work().since(start).print("half of it");
    say(
        "bytes per image: %,d in, %,d out",
        sender.bytes() / sender.samples(), checker.bytes() / work().images);
    judge("resident memory, MiB", readings, Reading::residentMib, 32);
    judge(
        "native memory (resident, less the heap), MiB",
        readings,
        one -> one.residentMib - HEAP_MIB,
        32);
    judge("threads", readings, Reading::threads, 4);
    judge("descriptors", readings, Reading::descriptors, 4);
  }

  /** The first quarter is left for the JIT and the allocators to settle in. */
  private void judge(
      String what, List<Reading> readings, ToDoubleFunction<Reading> figure, int slack) {
    double[] all = readings.stream().mapToDouble(figure).toArray();
    judge(
        what,
        (long) Percentiles.medianOf(Arrays.copyOfRange(all, READINGS / 4, READINGS / 2)),
        (long) Percentiles.medianOf(Arrays.copyOfRange(all, 3 * READINGS / 4, READINGS)),
        slack);
  }

  private void judge(String what, long early, long late, int slack) {
    say("%s: %d early, %d late (%d more would pass)", what, early, late, slack);
    if (late > early + slack) {
      misses.add(what + " grew");
    }
  }

  private void judgeLatency() {
    double[] found = Quantile.withDefaults().evaluate(checker.takeLatencies(), 0.5, 0.99, 1);
    say(
        "latency, from due to read back: p50 %.0f ms, p99 %.0f ms, worst %.0f ms",
        found[0], found[1], found[2]);
    if (found[1] >= P99_MILLIS) {
      misses.add("p99 latency is not under " + (int) P99_MILLIS + " ms");
    }
  }

  private Work work() {
    return new Work(
        System.nanoTime() / 1e9, checker.counts().answered(), worker.cpu(), broker.cpu());
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
  private static void say(String format, Object... values) {
    System.out.println("  " + String.format(Locale.ROOT, format, values));
  }
}
