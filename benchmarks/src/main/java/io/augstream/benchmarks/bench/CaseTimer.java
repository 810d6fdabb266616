package io.augstream.benchmarks.bench;

import io.augstream.benchmarks.method.ProcessClock;
import io.augstream.benchmarks.method.Round;
import io.augstream.benchmarks.method.Schedule;
import io.augstream.benchmarks.method.Timing;
import io.augstream.benchmarks.method.WarmUp;
import io.augstream.sample.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Times one case's arms in this process. */
final class CaseTimer implements AutoCloseable {
  /** Passes are grouped until a turn takes this long, far above the clocks' own cost. */
  private static final double TURN_NANOS = 20e6;

  private static final int FEWEST_BLOCKS = 5;
  private static final int ATTEMPTS = 3;

  /** How many times the measuring time a warm-up may take. */
  private static final int WARM_UP_FACTOR = 30;

  /** Timed rounds start from an epoch that depends on the trial alone, never on the warm-up. */
  private static final long EPOCHS_PER_TRIAL = 1L << 32;

  private final ForkInput input;
  private final List<String> engines;
  private final List<ParallelArm> arms;
  private final RequestCycle records;
  private final List<Timing> firstCalls;

  /** Makes each arm's first call. */
  CaseTimer(ForkInput input, ForkInput.Arms task) {
    this.input = input;
    engines = task.engines();
    records = input.records(task.workload());
    arms =
        engines.stream().map(engine -> new ParallelArm(task.workload(), engine, records)).toList();
    List<Request> first = List.of(records.next());
    firstCalls = play(new Schedule(arms.size(), input.seed()).nextBlock().get(0), first).timings();
  }

  /** Gives every arm one more record. */
  void exercise() {
    List<Request> batch = List.of(records.next());
    arms.forEach(arm -> arm.time(batch));
  }

  /** Warms up and times. If the JIT wakes meanwhile, does both again. */
  Trial measure() {
    Trial trial = attempt();
    for (int made = 1; made < ATTEMPTS && trial.warmUp().settled() && !trial.jitQuiet(); made++) {
      trial = attempt();
    }
    return trial;
  }

  private Trial attempt() {
    long budget = Math.round(1e9 * input.seconds());
    WarmUp warmUp = WarmUp.repeat(this::exercise, Duration.ofNanos(WARM_UP_FACTOR * budget));
    int passes = passesPerTurn();
    records.startAt((input.seed() + 1) * EPOCHS_PER_TRIAL);
    Schedule schedule = new Schedule(arms.size(), input.seed());
    List<Round> rounds = new ArrayList<>();
    ProcessClock clock = new ProcessClock();
    for (int blocks = 0; blocks < FEWEST_BLOCKS || clock.wall() < budget * arms.size(); blocks++) {
      for (List<Integer> order : schedule.nextBlock()) {
        rounds.add(play(order, records.passes(passes)));
      }
    }
    long processCpu = clock.processCpu();
    long armsCpu =
        rounds.stream()
            .flatMap(round -> round.timings().stream())
            .mapToLong(Timing::threadCpu)
            .sum();
    long background = Math.max(0, processCpu - armsCpu);
    return new Trial(engines, firstCalls, warmUp, clock.jitWasQuiet(), background, rounds);
  }

  private int passesPerTurn() {
    List<Request> pass = records.passes(1);
    double mean = arms.stream().mapToLong(arm -> arm.time(pass).wall()).average().orElseThrow();
    return (int) Math.ceil(TURN_NANOS / mean);
  }

  private Round play(List<Integer> order, List<Request> batches) {
    return Round.play(order, arm -> arms.get(arm).time(batches));
  }

  @Override
  public void close() {
    arms.forEach(ParallelArm::close);
  }
}
