package io.augstream.drills;

import static io.augstream.drills.Scenario.BATCH;
import static io.augstream.drills.Scenario.require;
import static io.augstream.drills.Testbed.PIPELINE;
import static io.augstream.drills.Testbed.RECIPE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.augstream.drills.rig.Flink;
import io.augstream.drills.rig.Wait;
import io.augstream.drills.traffic.Pictures;
import io.augstream.drills.traffic.RecordSender;
import io.augstream.drills.traffic.TestRecord;
import io.augstream.drills.traffic.Workload;
import io.augstream.kafka.flink.Delivery;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Nothing is broken, but the input is bad, huge, stale, or more than the output takes. */
final class LoadDrills {
  private static final int FLOOD_HEAP_MIB = 2048;
  private static final int FLOOD_CAP_MIB = 6144;

  private static final Duration STALL = Duration.ofSeconds(15);

  /** Two workers' send buffers and fetches. The backlog is larger, and its outputs far larger. */
  private static final int STALL_HEAP_MIB = 300;

  private LoadDrills() {}

  static void badRecords(Testbed testbed) throws Exception {
    Flink flink = testbed.session();
    List<TestRecord> good = testbed.small(PIPELINE, BATCH);
    List<TestRecord> bad =
        List.of(
            TestRecord.junk(null),
            TestRecord.junk(new byte[0]),
            TestRecord.junk("neither a tar nor an image".getBytes(UTF_8)),
            good.get(0).withBadEpoch(),
            testbed.damaged("fused").get(0));
    try (var scenario = new Scenario(testbed, Delivery.values())) {
      scenario.submit(flink, PIPELINE, 2);
      for (int turn = 0; turn < 3 * bad.size(); turn++) {
        scenario.sender.send(good, 9);
        scenario.sender.send(bad.get(turn % bad.size()), System.currentTimeMillis());
      }
      scenario.settleUnharmed();
    }
  }

  static void flood(Testbed testbed) throws Exception {
    testbed.endSession();
    Path images = Pictures.largest(testbed.scratch("largest"));
    List<TestRecord> inputs = testbed.inputs(new Workload(images, RECIPE, "fused", 1, 2));
    require(
        inputs.size() == 6
            && inputs.stream().allMatch(one -> one.answers().get(0).document() != null),
        "ingest or apply refused an image");
    try (var flink = Flink.session(testbed.build, "flood", new Flink.Slots(2, FLOOD_HEAP_MIB));
        var scenario = new Scenario(testbed, Delivery.AT_LEAST_ONCE)) {
      scenario.sender.send(inputs, 36);
      scenario.submit(flink, RECIPE, 2);
      scenario.settleUnharmed();
      long peak = flink.worker().peakResidentMib();
      System.out.printf(
          "  %d MiB of records; the worker's peak was %d MiB resident, under a cap of %d%n",
          scenario.sender.bytes() >> 20, peak, FLOOD_CAP_MIB);
      require(peak < FLOOD_CAP_MIB, "the worker outgrew its cap");
    }
  }

  /** The broker takes a trickle from the job, while a backlog waits in the input. */
  static void stallOutput(Testbed testbed) throws Exception {
    Flink flink = testbed.session();
    try (var scenario = new Scenario(testbed, Delivery.AT_LEAST_ONCE)) {
      Scenario.JobOutput output = scenario.outputs.get(0);
      RecordSender sender = scenario.sender;
      scenario.submit(flink, RECIPE, 2);
      testbed.broker.throttle(1 << 20);
      try {
        sender.send(testbed.photographs(BATCH), 500);
        sender.stop();
        Wait.until(
            "the job is held up", () -> output.metric("augstream_backpressure_seconds_total") > 5);
        Thread.sleep(STALL.toMillis());
        long taken = (long) output.metric("augstream_images_in_total");
        long heap = flink.worker().liveHeapMib();
        System.out.printf(
            "  stalled: %d of %d samples taken (%d MiB were sent), %d MiB of heap in use%n",
            taken, sender.samples(), sender.bytes() >> 20, heap);
        require(taken < sender.samples() / 2, "the job read on");
        require(heap < STALL_HEAP_MIB, "the heap filled");
      } finally {
        testbed.broker.unthrottle();
      }
      scenario.settleUnharmed();
    }
  }

  /** A camera's single frames: some from before the job, and later some that are an hour old. */
  static void staleFrames(Testbed testbed) throws Exception {
    Flink flink = testbed.session();
    List<TestRecord> frames = testbed.small(PIPELINE, 1);
    int count = 40;
    try (var scenario = new Scenario(testbed, Delivery.AT_LEAST_ONCE)) {
      RecordSender sender = scenario.sender;
      sender.send(frames.stream().map(TestRecord::unanswered).toList(), count);
      sender.stop();
      scenario.submit(flink, PIPELINE, 2, "--start", "latest", "--max-age", "10min");
      for (int i = 0; i < count; i++) {
        sender.send(
            frames.get(0).unanswered(),
            System.currentTimeMillis() - Duration.ofHours(1).toMillis());
        sender.send(frames, 1);
      }
      Scenario.JobOutput output = scenario.outputs.get(0);
      Wait.until("all is read", () -> output.metric("augstream_records_total") >= 2 * count);
      long skipped = (long) output.metric("augstream_records_skipped_total");
      System.out.printf(
          "  %d earlier frames were left; %d of %d stale ones were counted%n",
          count, skipped, count);
      require(skipped == count, "the count of skipped records is wrong");
      scenario.settleUnharmed();
    }
  }
}
