package io.augstream.drills;

import static io.augstream.drills.Site.PIPELINE;

import io.augstream.drills.rig.Flink;
import io.augstream.drills.rig.Job;
import io.augstream.drills.rig.Loopback;
import io.augstream.drills.rig.Wait;
import io.augstream.drills.traffic.Feed;
import io.augstream.drills.traffic.Ledger;
import io.augstream.drills.traffic.Tally;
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
final class Exercise implements AutoCloseable {
  static final int BATCH = 8;

  private static final int PARTITIONS = 6;
  private static final double RECORDS_PER_SECOND = 8;

  /** Enough to span a few checkpoints at the drills' pace. */
  private static final int SOME_ANSWERS = 100;

  private final Site site;
  private final Topic from;
  private final Feed feed;
  private final List<Lane> lanes = new ArrayList<>();
  private final Map<Lane, Job> running = new LinkedHashMap<>();
  private final Map<Lane, String> savepoints = new HashMap<>();
  private int failures;

  /** One job's output. Its metrics are on the same port each time that it is submitted. */
  record Lane(Delivery delivery, String to, int metricsPort, Ledger ledger) {
    double metric(String name) throws IOException, InterruptedException {
      return Loopback.metric(metricsPort, name);
    }
  }

  Exercise(Site site, Delivery... deliveries) throws IOException {
    this.site = site;
    String kafka = site.broker().address();
    from = site.topics().ensure(site.newTopicName(), PARTITIONS, Limits.DEFAULT, made -> {});
    feed = new Feed(kafka, from);
    for (Delivery delivery : deliveries) {
      String to = from.name() + "." + delivery.label();
      OutputTopics.ensure(site.topics(), to, Limits.DEFAULT, made -> {});
      lanes.add(new Lane(delivery, to, Loopback.freePort(), new Ledger(kafka, feed, to)));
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

  Feed feed() {
    return feed;
  }

  List<Lane> lanes() {
    return lanes;
  }

  /** The arguments of {@code run} for one of the jobs. */
  List<String> arguments(Lane lane, String pipeline, int parallelism, String... more) {
    List<String> words =
        new ArrayList<>(List.of("run", pipeline, "--from", from(), "--to", lane.to));
    words.addAll(List.of("--bootstrap", site.broker().address()));
    words.addAll(List.of("--parallelism", Integer.toString(parallelism)));
    words.addAll(List.of("--metrics-port", Integer.toString(lane.metricsPort)));
    if (lane.delivery == Delivery.EXACTLY_ONCE) {
      words.add("--exactly-once");
    }
    words.addAll(List.of(more));
    return words;
  }

  /** Starts the jobs, from their savepoints if they have been stopped before. */
  void submit(Flink flink, String pipeline, int parallelism, String... more) throws Exception {
    for (Lane lane : lanes) {
      running.put(
          lane, flink.submit(arguments(lane, pipeline, parallelism, more), savepoints.get(lane)));
    }
    for (Job job : running.values()) {
      job.awaitRunning(parallelism);
    }
  }

  /** Takes charge of a job that was started another way. */
  void adopt(Lane lane, Job job) {
    running.put(lane, job);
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
    feed.flow(
        site.small(PIPELINE, BATCH),
        RECORDS_PER_SECOND,
        () -> lanes.stream().allMatch(lane -> lane.ledger.tally().missing() < 2 * SOME_ANSWERS));
  }

  /** Waits until each job has answered some samples that are yet to be sent. */
  void awaitProgress() throws Exception {
    long goal = feed.samples() + SOME_ANSWERS;
    await("the jobs go on", tally -> tally.answered() >= goal);
  }

  /** Stops sending, and waits for all that is owed. */
  void awaitAnswers() throws Exception {
    feed.stop();
    await("every sample is answered", tally -> tally.missing() == 0);
  }

  /**
   * Ends a drill in which nothing was broken, so that no job may have restarted or repeated itself.
   */
  void settleUnharmed() throws Exception {
    List<Tally> tallies = settle();
    require(failures == 0, "a job restarted");
    require(tallies.stream().allMatch(tally -> tally.repeated() == 0), "outputs were repeated");
  }

  /** Ends a drill: stops the jobs, prints the counts, and holds each job to its guarantee. */
  List<Tally> settle() throws Exception {
    awaitAnswers();
    boolean onCluster = !running.isEmpty();
    stop();
    List<Tally> tallies = new ArrayList<>();
    for (Lane lane : lanes) {
      Tally tally = lane.ledger.finish();
      System.out.println("  " + lane.delivery.label() + ": " + tally);
      require(tally.equal() > 0 && tally.wrong() == 0, "outputs differ from apply's");
      require(
          lane.delivery == Delivery.AT_LEAST_ONCE || tally.repeated() == 0,
          "exactly-once repeated outputs");
      tallies.add(tally);
    }
    if (onCluster) {
      System.out.println("  restarts after a failure: " + failures);
    }
    return tallies;
  }

  int failures() {
    return failures;
  }

  private void await(String what, Predicate<Tally> goal) throws Exception {
    for (Lane lane : lanes) {
      try {
        Wait.until(what, () -> lane.ledger.tally().wrong() > 0 || goal.test(lane.ledger.tally()));
        require(lane.ledger.tally().wrong() == 0, "outputs differ from apply's");
      } catch (AssertionError e) {
        throw new AssertionError(
            e.getMessage() + "; " + lane.delivery.label() + ": " + lane.ledger.tally(), e);
      }
    }
  }

  @Override
  public void close() {
    feed.close();
    lanes.forEach(lane -> lane.ledger.close());
  }
}
