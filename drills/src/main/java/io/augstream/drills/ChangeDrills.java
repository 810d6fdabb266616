package io.augstream.drills;

import static io.augstream.drills.Scenario.BATCH;
import static io.augstream.drills.Scenario.require;
import static io.augstream.drills.Testbed.PIPELINE;
import static io.augstream.drills.Testbed.RECIPE;

import io.augstream.drills.rig.Flink;
import io.augstream.drills.rig.FlinkJob;
import io.augstream.drills.rig.JvmProcess;
import io.augstream.drills.rig.Loopback;
import io.augstream.drills.rig.Wait;
import io.augstream.drills.traffic.TestRecord;
import io.augstream.kafka.flink.Delivery;
import java.util.List;

/** Jobs are stopped, changed and started again, as their operators do on purpose. */
final class ChangeDrills {
  private static final String JOB_LOADER = "org.apache.flink.util.ChildFirstClassLoader";
  private static final String DELIVERED = "augstream_images_total";

  private ChangeDrills() {}

  /** Up and then down, with records flowing all the while. */
  static void rescale(Testbed testbed) throws Exception {
    Flink flink = testbed.session();
    try (var scenario = new Scenario(testbed, Delivery.values())) {
      scenario.flow();
      for (int parallelism : new int[] {2, 3, 1}) {
        scenario.stop();
        scenario.submit(flink, PIPELINE, parallelism);
        scenario.awaitProgress();
      }
      scenario.settleUnharmed();
    }
  }

  /** What is sent after the stop must have the new pipeline's bytes, and nothing may be redone. */
  static void changePipeline(Testbed testbed) throws Exception {
    Flink flink = testbed.session();
    try (var scenario = new Scenario(testbed, Delivery.values())) {
      for (String pipeline : List.of(PIPELINE, RECIPE)) {
        scenario.stop();
        scenario.sender.send(testbed.small(pipeline, BATCH), 16);
        scenario.submit(flink, pipeline, 2);
        scenario.awaitAnswers();
      }
      scenario.settleUnharmed();
    }
  }

  /**
   * Jobs come and go on one worker, two at a time, each with its own copy of OpenCV's and JNA's
   * classes and all hearing libjpeg's warnings. None may be left in memory.
   */
  static void resubmit(Testbed testbed) throws Exception {
    Flink flink = testbed.session();
    List<TestRecord> inputs = testbed.damaged("native");
    try (var scenario = new Scenario(testbed, Delivery.values())) {
      for (int round = 0; round < 2; round++) {
        scenario.stop();
        scenario.submit(flink, PIPELINE, 2, "--engine", "native");
        require(flink.worker().liveObjects(JOB_LOADER) >= 2, "the jobs' classes are not apart");
        scenario.sender.send(inputs, 60);
        scenario.awaitAnswers();
        for (Scenario.JobOutput output : scenario.outputs) {
          require(output.metric(DELIVERED) == 60 * 4, "the metrics are not this submission's");
        }
      }
      scenario.settleUnharmed();
    }
    JvmProcess worker = flink.worker();
    Wait.until("no job's class loader is left", () -> worker.liveObjects(JOB_LOADER) == 0);
    System.out.println("  class loaders left in the worker: 0");
  }

  /** {@code ab} beside {@code run}, on the same topic and worker. */
  static void compare(Testbed testbed) throws Exception {
    Flink flink = testbed.session();
    try (var scenario = new Scenario(testbed, Delivery.AT_LEAST_ONCE)) {
      int port = Loopback.freePort();
      scenario.sender.send(testbed.small(PIPELINE, BATCH), 12);
      String kafka = "--bootstrap=" + testbed.broker.address();
      var arguments =
          List.of("ab", PIPELINE, "--from=" + scenario.from(), kafka, "--metrics-port=" + port);
      FlinkJob ab = flink.submit(arguments, null);
      scenario.submit(flink, PIPELINE, 1);
      long both = 2 * scenario.sender.samples();
      Wait.until(
          "both arms are timed", () -> Loopback.metric(port, "augstream_ab_images_total") == both);
      require(Loopback.metric(port, "augstream_ab_ratio") > 0, "ab gives no ratio");
      require(ab.failures() == 0, "ab restarted");
      ab.stop();
      System.out.println("  ab timed " + both / 2 + " samples on each arm, and gave a ratio");
      scenario.settleUnharmed();
    }
  }

  /**
   * As on Kubernetes: the jar in usrlib, and tasks that an autoscaler restarts in their process.
   */
  static void application(Testbed testbed) throws Exception {
    try (var scenario = new Scenario(testbed, Delivery.EXACTLY_ONCE)) {
      Scenario.JobOutput output = scenario.outputs.get(0);
      var arguments = scenario.arguments(output, PIPELINE, 1);
      try (var flink =
          Flink.application(testbed.build, "application", new Flink.Slots(2, 512), arguments)) {
        FlinkJob job = flink.onlyJob();
        scenario.adopt(output, job);
        scenario.flow();
        scenario.awaitProgress();
        job.rescale(2);
        scenario.awaitProgress();
        scenario.awaitAnswers();
        require(output.metric(DELIVERED) >= scenario.sender.samples(), "the metrics began again");
        scenario.settleUnharmed();
      }
    }
  }
}
