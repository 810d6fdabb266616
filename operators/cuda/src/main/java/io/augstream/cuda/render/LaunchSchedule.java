package io.augstream.cuda.render;

import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.JobTable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * A batch's jobs, in rounds. A job reads only what earlier rounds wrote, so a round takes one
 * launch for each kernel, however many views there are.
 */
final class LaunchSchedule {
  final CudaStream stream;

  /** The rounds yet to be launched. Their tables are kept from batch to batch. */
  private final List<Map<KernelFunction, JobTable>> rounds = new ArrayList<>();

  private int launched;
  private int waiting;

  LaunchSchedule(CudaStream stream) {
    this.stream = stream;
  }

  /** The first round that is still open, from this one on. */
  int open(int round) {
    return Math.max(round, launched);
  }

  /** Adds a job, for the caller to write, to the first open round from this one on. */
  ByteBuffer add(KernelFunction kernel, int round, int threads) {
    int index = open(round) - launched;
    while (rounds.size() <= index) {
      rounds.add(new EnumMap<>(KernelFunction.class));
    }
    waiting = Math.max(waiting, index + 1);
    return rounds
        .get(index)
        .computeIfAbsent(kernel, k -> new JobTable(k.function, k.jobBytes))
        .add(threads);
  }

  void launch() {
    for (Map<KernelFunction, JobTable> round : rounds.subList(0, waiting)) {
      round.values().forEach(table -> table.launch(stream));
    }
    launched += waiting;
    waiting = 0;
  }

  void clear() {
    for (Map<KernelFunction, JobTable> round : rounds.subList(0, waiting)) {
      round.values().forEach(JobTable::clear);
    }
    launched = 0;
    waiting = 0;
  }
}
