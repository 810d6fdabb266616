package io.augstream.drills;

import static io.augstream.drills.Exercise.BATCH;
import static io.augstream.drills.Exercise.require;
import static io.augstream.drills.Site.PIPELINE;
import static io.augstream.drills.Site.RECIPE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.augstream.drills.rig.Flink;
import io.augstream.drills.rig.Wait;
import io.augstream.drills.traffic.Feed;
import io.augstream.drills.traffic.Parcel;
import io.augstream.drills.traffic.Pictures;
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

  static void badRecords(Site site) throws Exception {
    Flink flink = site.session();
    List<Parcel> good = site.small(PIPELINE, BATCH);
    List<Parcel> bad =
        List.of(
            Parcel.junk(null),
            Parcel.junk(new byte[0]),
            Parcel.junk("neither a tar nor an image".getBytes(UTF_8)),
            good.get(0).withBadEpoch(),
            site.damaged("fused").get(0));
    try (var exercise = new Exercise(site, Delivery.values())) {
      exercise.submit(flink, PIPELINE, 2);
      for (int turn = 0; turn < 3 * bad.size(); turn++) {
        exercise.feed().send(good, 9);
        exercise.feed().send(bad.get(turn % bad.size()), System.currentTimeMillis());
      }
      exercise.settleUnharmed();
    }
  }

  static void flood(Site site) throws Exception {
    site.endSession();
    Path images = Pictures.largest(site.scratch("largest"));
    List<Parcel> parcels = site.parcels(new Workload(images, RECIPE, "fused", 1, 2));
    require(
        parcels.size() == 6
            && parcels.stream().allMatch(one -> one.answers().get(0).document() != null),
        "ingest or apply refused an image");
    try (var flink = Flink.session(site.build(), "flood", new Flink.Worker(2, FLOOD_HEAP_MIB));
        var exercise = new Exercise(site, Delivery.AT_LEAST_ONCE)) {
      exercise.feed().send(parcels, 36);
      exercise.submit(flink, RECIPE, 2);
      exercise.settleUnharmed();
      long peak = flink.worker().peakResidentMib();
      System.out.printf(
          "  %d MiB of records; the worker's peak was %d MiB resident, under a cap of %d%n",
          exercise.feed().bytes() >> 20, peak, FLOOD_CAP_MIB);
      require(peak < FLOOD_CAP_MIB, "the worker outgrew its cap");
    }
  }

  /** The broker takes a trickle from the job, while a backlog waits in the input. */
  static void stallOutput(Site site) throws Exception {
    Flink flink = site.session();
    try (var exercise = new Exercise(site, Delivery.AT_LEAST_ONCE)) {
      Exercise.Lane lane = exercise.lanes().get(0);
      Feed feed = exercise.feed();
      exercise.submit(flink, RECIPE, 2);
      site.broker().throttle(1 << 20);
      try {
        feed.send(site.photographs(BATCH), 500);
        feed.stop();
        Wait.until(
            "the job is held up", () -> lane.metric("augstream_backpressure_seconds_total") > 5);
        Thread.sleep(STALL.toMillis());
        long taken = (long) lane.metric("augstream_images_in_total");
        long heap = flink.worker().liveHeapMib();
        System.out.printf(
            "  stalled: %d of %d samples taken (%d MiB were sent), %d MiB of heap in use%n",
            taken, feed.samples(), feed.bytes() >> 20, heap);
        require(taken < feed.samples() / 2, "the job read on");
        require(heap < STALL_HEAP_MIB, "the heap filled");
      } finally {
        site.broker().unthrottle();
      }
      exercise.settleUnharmed();
    }
  }

  /** A camera's single frames: some from before the job, and later some that are an hour old. */
  static void staleFrames(Site site) throws Exception {
    Flink flink = site.session();
    List<Parcel> frames = site.small(PIPELINE, 1);
    int count = 40;
    try (var exercise = new Exercise(site, Delivery.AT_LEAST_ONCE)) {
      Feed feed = exercise.feed();
      feed.send(frames.stream().map(Parcel::unanswered).toList(), count);
      feed.stop();
      exercise.submit(flink, PIPELINE, 2, "--start", "latest", "--max-age", "10min");
      for (int i = 0; i < count; i++) {
        feed.send(
            frames.get(0).unanswered(),
            System.currentTimeMillis() - Duration.ofHours(1).toMillis());
        feed.send(frames, 1);
      }
      Exercise.Lane lane = exercise.lanes().get(0);
      Wait.until("all is read", () -> lane.metric("augstream_records_total") >= 2 * count);
      long skipped = (long) lane.metric("augstream_records_skipped_total");
      System.out.printf(
          "  %d earlier frames were left; %d of %d stale ones were counted%n",
          count, skipped, count);
      require(skipped == count, "the count of skipped records is wrong");
      exercise.settleUnharmed();
    }
  }
}
