package io.augstream.drills;

import static io.augstream.drills.Scenario.require;
import static io.augstream.drills.Testbed.PIPELINE;

import io.augstream.drills.rig.Flink;
import io.augstream.drills.rig.JvmProcess;
import io.augstream.drills.rig.Wait;
import io.augstream.kafka.flink.Delivery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.FailableRunnable;

/** Processes die or freeze while records flow, through a job of each kind of delivery. */
final class FaultDrills {
  /** Past the two minutes after which a producer on Kafka's defaults gives up. */
  private static final Duration FREEZE = Duration.ofSeconds(150);

  private FaultDrills() {}

  static void killWorker(Testbed testbed) throws Exception {
    int restarts = during(testbed, () -> killAndReplace(testbed.session().worker()));
    require(restarts >= 2, "the jobs did not notice");
  }

  static void killBroker(Testbed testbed) throws Exception {
    during(testbed, () -> killAndReplace(testbed.broker.process()));
  }

  static void freezeBroker(Testbed testbed) throws Exception {
    during(testbed, () -> testbed.broker.process().pause(FREEZE));
  }

  /**
   * A fault of the GPU that only a new process mends. There is no GPU in it: the kernels run on the
   * host, in the stand-in for NVIDIA's driver that the tests of the CUDA engine build.
   */
  static void poisonGpu(Testbed testbed) throws Exception {
    Path shim = testbed.build.checkout().resolve("operators/target/shim");
    require(
        Files.isDirectory(shim), shim + " is missing: run the tests of operators/cuda, with g++");
    Path poison = testbed.scratch("poison");
    var environment =
        Map.of("LD_LIBRARY_PATH", shim.toString(), "AUGSTREAM_SHIM_POISON_FILE", poison.toString());
    try (var flink = Flink.session(testbed.build, "card", new Flink.Slots(2, 512, environment));
        var scenario = new Scenario(testbed, Delivery.EXACTLY_ONCE)) {
      scenario.submit(flink, PIPELINE, 2, "--engine", "cuda", "--gpu", "0,1");
      scenario.flow();
      scenario.awaitProgress();
      Files.createFile(poison);
      Wait.until("the worker ends itself", () -> !flink.worker().isAlive());
      flink.worker().startAgain();
      scenario.awaitProgress();
      scenario.settle();
    }
  }

  /** The second runs also have another parallelism. */
  static void killRun(Testbed testbed) throws Exception {
    List<JvmProcess> runs = new ArrayList<>();
    try (var scenario = new Scenario(testbed, Delivery.values())) {
      startRuns(testbed, scenario, 1, runs);
      scenario.flow();
      scenario.awaitProgress();
      runs.forEach(JvmProcess::kill);
      runs.clear();
      startRuns(testbed, scenario, 2, runs);
      scenario.awaitProgress();
      scenario.awaitAnswers();
      for (JvmProcess run : runs) {
        require(run.stop() == 0, "a run did not end cleanly");
      }
      scenario.settle();
    } finally {
      runs.forEach(JvmProcess::kill);
    }
  }

  private static void startRuns(
      Testbed testbed, Scenario scenario, int parallelism, List<JvmProcess> runs)
      throws IOException {
    for (Scenario.JobOutput output : scenario.outputs) {
      String state = testbed.scratch(output.to()).toString();
      List<String> arguments = scenario.arguments(output, PIPELINE, parallelism, "--state", state);
      runs.add(testbed.build.command("run-" + output.delivery().label(), arguments));
    }
  }

  /** Returns how often the jobs restarted. */
  private static int during(Testbed testbed, FailableRunnable<Exception> fault) throws Exception {
    Flink flink = testbed.session();
    try (var scenario = new Scenario(testbed, Delivery.values())) {
      scenario.submit(flink, PIPELINE, 2);
      scenario.flow();
      scenario.awaitProgress();
      fault.run();
      scenario.awaitProgress();
      scenario.settle();
      return scenario.failures();
    }
  }

  private static void killAndReplace(JvmProcess process) throws IOException {
    process.kill();
    process.startAgain();
  }
}
