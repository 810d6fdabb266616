package io.augstream.drills;

import static io.augstream.drills.Testbed.PIPELINE;

import io.augstream.drills.rig.Flink;
import io.augstream.drills.rig.FlinkJob;
import io.augstream.drills.rig.Loopback;
import io.augstream.drills.rig.Wait;
import io.augstream.drills.traffic.AnswerCounts;
import io.augstream.drills.traffic.OutputChecker;
import io.augstream.drills.traffic.RecordSender;
import io.augstream.kafka.Topic;
import io.augstream.kafka.flink.Delivery;
import io.augstream.kafka.protocol.OutputTopics;
import io.augstream.sample.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * One input topic and, for each kind of delivery, a job that reads it into an output of its own.
 */
final class Scenario implements AutoCloseable {
  static final int BATCH = 8;

  private static final int PARTITIONS = 6;
  private static final double RECORDS_PER_SECOND = 8;

  /** Enough to span a few checkpoints at the drills' pace. */
  private static final int SOME_ANSWERS = 100;

  private final Testbed testbed;
  private final Topic from;
  final RecordSender sender;
  final List<JobOutput> outputs = new ArrayList<>();
  private final Map<JobOutput, FlinkJob> running = new LinkedHashMap<>();
  private final Map<JobOutput, String> savepoints = new HashMap<>();
  private int failures;

  /** One job's output. Its metrics are on the same port each time that it is submitted. */
  record JobOutput(Delivery delivery, String to, int metricsPort, OutputChecker checker) {
    double metric(String name) throws IOException, InterruptedException {
      return Loopback.metric(metricsPort, name);
    }
  }

  Scenario(Testbed testbed, Delivery... deliveries) throws IOException {
    this.testbed = testbed;
    String kafka = testbed.broker.address();
    from = testbed.topics.ensure(testbed.newTopicName(), PARTITIONS, Limits.DEFAULT, made -> {});
    sender = new RecordSender(kafka, from);
    for (Delivery delivery : deliveries) {
      String to = from.name() + "." + delivery.label();
      OutputTopics.ensure(testbed.topics, to, Limits.DEFAULT, made -> {});
      outputs.add(
          new JobOutput(delivery, to, Loopback.freePort(), new OutputChecker(kafka, sender, to)));
    }
  }

  static void require(boolean held, String otherwise) {
    if (!held) {
      throw new AssertionError(otherwise);
    }
  }

  String from() {
    return from.name();
  }

  /** The arguments of {@code run} for one of the jobs. */
  List<String> arguments(JobOutput output, String pipeline, int parallelism, String... more) {
    List<String> words =
        new ArrayList<>(List.of("run", pipeline, "--from", from(), "--to", output.to));
    words.addAll(List.of("--bootstrap", testbed.broker.address()));
    words.addAll(List.of("--parallelism", Integer.toString(parallelism)));
    words.addAll(List.of("--metrics-port", Integer.toString(output.metricsPort)));
    if (output.delivery == Delivery.EXACTLY_ONCE) {
      words.add("--exactly-once");
    }
    words.addAll(List.of(more));
    return words;
  }

  /** Starts the jobs, from their savepoints if they have been stopped before. */
  void submit(Flink flink, String pipeline, int parallelism, String... more) throws Exception {
    for (JobOutput output : outputs) {
      running.put(
          output,
          flink.submit(arguments(output, pipeline, parallelism, more), savepoints.get(output)));
    }
    for (FlinkJob job : running.values()) {
      job.awaitRunning(parallelism);
    }
  }

  /** Takes charge of a job that was started another way. */
  void adopt(JobOutput output, FlinkJob job) {
    running.put(output, job);
  }

  /** Stops the jobs with savepoints. */
  void stop() throws Exception {
    for (var entry : running.entrySet()) {
      failures += entry.getValue().failures();
      savepoints.put(entry.getKey(), entry.getValue().stop());
    }
    running.clear();
  }

  /** Keeps records coming, but not so many that a slow machine could never catch up. */
  void flow() throws IOException {
    sender.flow(
        testbed.small(PIPELINE, BATCH),
        RECORDS_PER_SECOND,
        () ->
            outputs.stream()
                .allMatch(output -> output.checker.counts().missing() < 2 * SOME_ANSWERS));
  }

  /** Waits until each job has answered some samples that are yet to be sent. */
  void awaitProgress() throws Exception {
    long goal = sender.samples() + SOME_ANSWERS;
    await("the jobs go on", counts -> counts.answered() >= goal);
  }

  /** Stops sending, and waits for all that is owed. */
  void awaitAnswers() throws Exception {
    sender.stop();
    await("every sample is answered", counts -> counts.missing() == 0);
  }

  /**
   * Ends a drill in which nothing was broken, so that no job may have restarted or repeated itself.
   */
  void settleUnharmed() throws Exception {
    List<AnswerCounts> results = settle();
    require(failures == 0, "a job restarted");
    require(results.stream().allMatch(counts -> counts.repeated() == 0), "outputs were repeated");
  }

  /** Ends a drill: stops the jobs, prints the counts, and holds each job to its guarantee. */
  List<AnswerCounts> settle() throws Exception {
    awaitAnswers();
    boolean onCluster = !running.isEmpty();
    stop();
    List<AnswerCounts> results = new ArrayList<>();
    for (JobOutput output : outputs) {
      AnswerCounts counts = output.checker.finish();
      System.out.println("  " + output.delivery.label() + ": " + counts);
      require(counts.equal() > 0 && counts.wrong() == 0, "outputs differ from apply's");
      require(
          output.delivery == Delivery.AT_LEAST_ONCE || counts.repeated() == 0,
          "exactly-once repeated outputs");
      results.add(counts);
    }
    if (onCluster) {
      System.out.println("  restarts after a failure: " + failures);
    }
    return results;
  }

  int failures() {
    return failures;
  }

  private void await(String what, Predicate<AnswerCounts> goal) throws Exception {
    for (JobOutput output : outputs) {
      try {
        Wait.until(
            what, () -> output.checker.counts().wrong() > 0 || goal.test(output.checker.counts()));
        require(output.checker.counts().wrong() == 0, "outputs differ from apply's");
      } catch (AssertionError e) {
        throw new AssertionError(
            e.getMessage() + "; " + output.delivery.label() + ": " + output.checker.counts(), e);
      }
    }
  }

  @Override
  public void close() {
    sender.close();
    outputs.forEach(output -> output.checker.close());
  }
}
