package io.augstream.drills;

import static io.augstream.drills.Exercise.require;
import static io.augstream.drills.Site.PIPELINE;

import io.augstream.drills.rig.Flink;
import io.augstream.drills.rig.Jvm;
import io.augstream.drills.rig.Wait;
import io.augstream.kafka.flink.Delivery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Processes die or freeze while records flow, through a job of each kind of delivery. */
final class FaultDrills {
  /** Past the two minutes after which a producer on Kafka's defaults gives up. */
  private static final Duration FREEZE = Duration.ofSeconds(150);

  private FaultDrills() {}

  private interface Fault {
    void inflict() throws Exception;
  }

  static void killWorker(Site site) throws Exception {
    int restarts = during(site, () -> killAndReplace(site.session().worker()));
    require(restarts >= 2, "the jobs did not notice");
  }

  static void killBroker(Site site) throws Exception {
    during(site, () -> killAndReplace(site.broker().process()));
  }

  static void freezeBroker(Site site) throws Exception {
    during(site, () -> site.broker().process().pause(FREEZE));
  }

  /**
   * A fault of the GPU that only a new process mends. There is no GPU in it: the kernels run on the
   * host, in the stand-in for NVIDIA's driver that the tests of {@code operators} build.
   */
  static void poisonGpu(Site site) throws Exception {
    Path shim = site.build().checkout().resolve("operators/target/shim");
    require(Files.isDirectory(shim), shim + " is missing: run the tests of operators, with g++");
    Path poison = site.scratch("poison");
    var environment =
        Map.of("LD_LIBRARY_PATH", shim.toString(), "AUGSTREAM_SHIM_POISON_FILE", poison.toString());
    try (var flink = Flink.session(site.build(), "card", new Flink.Worker(2, 512, environment));
        var exercise = new Exercise(site, Delivery.EXACTLY_ONCE)) {
      exercise.submit(flink, PIPELINE, 2, "--engine", "cuda", "--gpu", "0,1");
      exercise.flow();
      exercise.awaitProgress();
      Files.createFile(poison);
      Wait.until("the worker ends itself", () -> !flink.worker().isAlive());
      flink.worker().startAgain();
      exercise.awaitProgress();
      exercise.settle();
    }
  }

  /** The second runs also have another parallelism. */
  static void killRun(Site site) throws Exception {
    List<Jvm> runs = new ArrayList<>();
    try (var exercise = new Exercise(site, Delivery.values())) {
      startRuns(site, exercise, 1, runs);
      exercise.flow();
      exercise.awaitProgress();
      runs.forEach(Jvm::kill);
      runs.clear();
      startRuns(site, exercise, 2, runs);
      exercise.awaitProgress();
      exercise.awaitAnswers();
      for (Jvm run : runs) {
        require(run.stop() == 0, "a run did not end cleanly");
      }
      exercise.settle();
    } finally {
      runs.forEach(Jvm::kill);
    }
  }

  private static void startRuns(Site site, Exercise exercise, int parallelism, List<Jvm> runs)
      throws IOException {
    for (Exercise.Lane lane : exercise.lanes()) {
      String state = site.scratch(lane.to()).toString();
      List<String> arguments = exercise.arguments(lane, PIPELINE, parallelism, "--state", state);
      runs.add(site.build().command("run-" + lane.delivery().label(), arguments));
    }
  }

  /** Returns how often the jobs restarted. */
  private static int during(Site site, Fault fault) throws Exception {
    Flink flink = site.session();
    try (var exercise = new Exercise(site, Delivery.values())) {
      exercise.submit(flink, PIPELINE, 2);
      exercise.flow();
      exercise.awaitProgress();
      fault.inflict();
      exercise.awaitProgress();
      exercise.settle();
      return exercise.failures();
    }
  }

  private static void killAndReplace(Jvm process) throws IOException {
    process.kill();
    process.startAgain();
  }
}
