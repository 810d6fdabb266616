package io.augstream.benchmarks.bench;

import io.augstream.benchmarks.Procfs;
import io.augstream.benchmarks.method.ProcessClock;
import io.augstream.engine.GpuUsage;
import io.augstream.report.Reports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The main class of a fresh process. It prints each answer as a marked line of JSON. */
final class WorkerProcess {
  static final String MARK = "augstream-answer ";

  /** The share of the measuring time for which each case runs before any is timed. */
  private static final double REHEARSAL = 0.2;

  enum Duty {
    /** Answers with a {@link Trial} for each task. */
    TIME,
    /** Answers with one {@link MemoryFootprint}. */
    WEIGH
  }

  private WorkerProcess() {}

  /** Takes the duty, and the file that holds the input. */
  public static void main(String[] arguments) throws IOException {
    // Nobody is left to read the answers if the benchmark was killed.
    var unused =
        ProcessHandle.current()
            .parent()
            .map(parent -> parent.onExit().thenRun(() -> Runtime.getRuntime().halt(1)));
    ForkInput input = ForkInput.read(Path.of(arguments[1]));
    if (Duty.valueOf(arguments[0]) == Duty.TIME) {
      time(input);
    } else {
      weigh(input);
    }
  }

  /**
   * Every case runs before any is timed, so that shared kernels are compiled for all the branches
   * that they will take, as in a service, and a case's figure does not depend on its place.
   */
  private static void time(ForkInput input) throws IOException {
    List<CaseTimer> timers = new ArrayList<>();
    for (ForkInput.Arms task : input.tasks()) {
      CaseTimer timer = new CaseTimer(input, task);
      timers.add(timer);
      for (ProcessClock since = new ProcessClock();
          since.wall() < 1e9 * REHEARSAL * input.seconds(); ) {
        timer.exercise();
      }
    }
    for (CaseTimer timer : timers) {
      try (timer) {
        answer(timer.measure());
      }
    }
  }

  private static void weigh(ForkInput input) throws IOException {
    String engine = input.tasks().get(0).engines().get(0);
    Long idle = Procfs.peakResident().orElse(null);
    for (ForkInput.Arms task : input.tasks()) {
      RequestCycle records = input.records(task.workload());
      try (ParallelArm arm = new ParallelArm(task.workload(), engine, records)) {
        arm.time(records.passes(1));
      }
    }
    Long device =
        GpuUsage.all().values().stream().map(GpuUsage::peakBytes).reduce(Long::sum).orElse(null);
    answer(new MemoryFootprint(engine, idle, Procfs.peakResident().orElse(null), device));
  }

  private static void answer(Object answer) throws IOException {
    System.out.println(MARK + Reports.JSON.writeValueAsString(answer));
  }
}
