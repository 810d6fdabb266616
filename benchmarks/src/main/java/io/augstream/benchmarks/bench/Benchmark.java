package io.augstream.benchmarks.bench;

import io.augstream.sample.Sample;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Runs a benchmark: the gate here, then the trials and the memory probes in fresh processes. */
public final class Benchmark {
  private final BenchSetup setup;
  private final Runnable step;
  private final Consumer<String> log;
  private final Map<String, List<Sample>> images = new LinkedHashMap<>();
  private final Map<List<String>, Inspection> inspections = new HashMap<>();
  private final Map<String, List<Trial>> samples = new LinkedHashMap<>();

  private Benchmark(BenchSetup setup, Runnable step, Consumer<String> log) {
    this.setup = setup;
    this.step = step;
    this.log = log;
  }

  /** The most steps that a run takes. */
  public static int steps(BenchSetup setup) {
    return setup.cases().size() * (1 + setup.trials()) + setup.engines().size();
  }

  /**
   * Takes the samples that the setup's manifest lists.
   *
   * @param step is told when one of the {@link #steps} is done
   * @param log takes the lines that fresh processes print
   */
  public static Report run(
      BenchSetup setup, List<Sample> input, Runnable step, Consumer<String> log)
      throws IOException, InterruptedException {
    Benchmark benchmark = new Benchmark(setup, step, log);
    List<ForkInput.Arms> tasks = benchmark.gate(input);
    for (int trial = 0; trial < setup.trials() && !tasks.isEmpty(); trial++) {
      benchmark.time(tasks, trial);
    }
    return Report.of(setup, benchmark.results(), benchmark.weigh(tasks), benchmark.samples);
  }

  private List<ForkInput.Arms> gate(List<Sample> input) {
    List<ForkInput.Arms> tasks = new ArrayList<>();
    for (Case workload : setup.cases()) {
      List<Sample> prepared =
          images.computeIfAbsent(
              workload.input().describe(),
              form -> workload.input().prepare(input, workload.limits()));
      List<String> passed = new ArrayList<>();
      for (String engine : setup.engines()) {
        Inspection inspection =
            Inspection.of(workload, ArmNames.engine(engine), RequestCycle.of(workload, prepared));
        inspections.put(List.of(workload.name(), engine), inspection);
        if (inspection.obstacle().isEmpty()) {
          passed.add(engine);
        }
      }
      if (!passed.isEmpty()) {
        tasks.add(new ForkInput.Arms(workload, passed));
      }
      step.run();
    }
    return tasks;
  }

  private void time(List<ForkInput.Arms> tasks, int number)
      throws IOException, InterruptedException {
    var remaining = tasks.iterator();
    Consumer<Trial> keep =
        trial -> {
          samples
              .computeIfAbsent(remaining.next().workload().name(), name -> new ArrayList<>())
              .add(trial);
          step.run();
        };
    ForkedJvm.run(WorkerProcess.Duty.TIME, assign(tasks, number), Trial.class, keep, log);
  }

  private List<MemoryFootprint> weigh(List<ForkInput.Arms> tasks)
      throws IOException, InterruptedException {
    List<MemoryFootprint> footprints = new ArrayList<>();
    for (String engine : setup.engines()) {
      List<ForkInput.Arms> alone =
          tasks.stream()
              .filter(task -> task.engines().contains(engine))
              .map(task -> new ForkInput.Arms(task.workload(), List.of(engine)))
              .toList();
      if (!alone.isEmpty()) {
        ForkedJvm.run(
            WorkerProcess.Duty.WEIGH,
            assign(alone, 0),
            MemoryFootprint.class,
            footprints::add,
            log);
      }
      step.run();
    }
    return footprints;
  }

  private ForkInput assign(List<ForkInput.Arms> tasks, int seed) {
    return new ForkInput(tasks, images, setup.seconds(), seed);
  }

  private List<Result> results() {
    List<Result> results = new ArrayList<>();
    for (Case workload : setup.cases()) {
      for (String engine : setup.engines()) {
        results.add(
            Result.of(
                workload,
                engine,
                setup.engines().get(0),
                Objects.requireNonNull(inspections.get(List.of(workload.name(), engine))),
                samples.getOrDefault(workload.name(), List.of())));
      }
    }
    return results;
  }
}
