package io.augstream.drills;

import static io.augstream.drills.Exercise.BATCH;
import static io.augstream.drills.Exercise.require;
import static io.augstream.drills.Site.PIPELINE;
import static io.augstream.drills.Site.RECIPE;

import io.augstream.drills.rig.Flink;
import io.augstream.drills.rig.Job;
import io.augstream.drills.rig.Jvm;
import io.augstream.drills.rig.Loopback;
import io.augstream.drills.rig.Wait;
import io.augstream.drills.traffic.Parcel;
import io.augstream.kafka.flink.Delivery;
import java.util.List;

/** Jobs are stopped, changed and started again, as their operators do on purpose. */
final class ChangeDrills {
  private static final String JOB_LOADER = "org.apache.flink.util.ChildFirstClassLoader";
  private static final String DELIVERED = "augstream_images_total";

  private ChangeDrills() {}

  /** Up and then down, with records flowing all the while. */
  static void rescale(Site site) throws Exception {
    Flink flink = site.session();
    try (var exercise = new Exercise(site, Delivery.values())) {
      exercise.flow();
      for (int parallelism : new int[] {2, 3, 1}) {
        exercise.stop();
        exercise.submit(flink, PIPELINE, parallelism);
        exercise.awaitProgress();
      }
      exercise.settleUnharmed();
    }
  }

  /** What is sent after the stop must have the new pipeline's bytes, and nothing may be redone. */
  static void changePipeline(Site site) throws Exception {
    Flink flink = site.session();
    try (var exercise = new Exercise(site, Delivery.values())) {
      for (String pipeline : List.of(PIPELINE, RECIPE)) {
        exercise.stop();
        exercise.feed().send(site.small(pipeline, BATCH), 16);
        exercise.submit(flink, pipeline, 2);
        exercise.awaitAnswers();
      }
      exercise.settleUnharmed();
    }
  }

  /**
   * Jobs come and go on one worker, two at a time, each with its own copy of OpenCV's and JNA's
   * classes and all hearing libjpeg's warnings. None may be left in memory.
   */
  static void resubmit(Site site) throws Exception {
    Flink flink = site.session();
    List<Parcel> parcels = site.damaged("native");
    try (var exercise = new Exercise(site, Delivery.values())) {
      for (int round = 0; round < 2; round++) {
        exercise.stop();
        exercise.submit(flink, PIPELINE, 2, "--engine", "native");
        require(flink.worker().liveObjects(JOB_LOADER) >= 2, "the jobs' classes are not apart");
        exercise.feed().send(parcels, 60);
        exercise.awaitAnswers();
        for (Exercise.Lane lane : exercise.lanes()) {
          require(lane.metric(DELIVERED) == 60 * 4, "the metrics are not this submission's");
        }
      }
      exercise.settleUnharmed();
    }
    Jvm worker = flink.worker();
    Wait.until("no job's class loader is left", () -> worker.liveObjects(JOB_LOADER) == 0);
    System.out.println("  class loaders left in the worker: 0");
  }

  /** {@code ab} beside {@code run}, on the same topic and worker. */
  static void compare(Site site) throws Exception {
    Flink flink = site.session();
    try (var exercise = new Exercise(site, Delivery.AT_LEAST_ONCE)) {
      int port = Loopback.freePort();
      exercise.feed().send(site.small(PIPELINE, BATCH), 12);
      Job ab =
          flink.submit(
              List.of(
                  "ab",
                  PIPELINE,
                  "--from",
                  exercise.from(),
                  "--bootstrap",
                  site.broker().address(),
                  "--metrics-port",
                  Integer.toString(port)),
              null);
      exercise.submit(flink, PIPELINE, 1);
      long both = 2 * exercise.feed().samples();
      Wait.until(
          "both arms are timed", () -> Loopback.metric(port, "augstream_ab_images_total") == both);
      require(Loopback.metric(port, "augstream_ab_ratio") > 0, "ab gives no ratio");
      require(ab.failures() == 0, "ab restarted");
      ab.stop();
      System.out.println("  ab timed " + both / 2 + " samples on each arm, and gave a ratio");
      exercise.settleUnharmed();
    }
  }

  /**
   * As on Kubernetes: the jar in usrlib, and tasks that an autoscaler restarts in their process.
   */
  static void application(Site site) throws Exception {
    try (var exercise = new Exercise(site, Delivery.EXACTLY_ONCE)) {
      Exercise.Lane lane = exercise.lanes().get(0);
      var arguments = exercise.arguments(lane, PIPELINE, 1);
      try (var flink =
          Flink.application(site.build(), "application", new Flink.Worker(2, 512), arguments)) {
        Job job = flink.onlyJob();
        exercise.adopt(lane, job);
        exercise.flow();
        exercise.awaitProgress();
        job.rescale(2);
        exercise.awaitProgress();
        exercise.awaitAnswers();
        require(lane.metric(DELIVERED) >= exercise.feed().samples(), "the metrics began again");
        exercise.settleUnharmed();
      }
    }
  }
}
