package io.augstream.benchmarks.bench;

import io.augstream.benchmarks.method.Arm;
import io.augstream.benchmarks.method.Timing;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.Request;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** An arm on each of a case's threads, the calling one included. */
final class ParallelArm implements AutoCloseable {
  private final List<Arm> arms;
  private final ExecutorService others = Executors.newCachedThreadPool();

  ParallelArm(Case workload, String arm, RequestCycle records) {
    Pipeline pipeline = workload.parse();
    arms =
        Stream.generate(() -> new Arm(pipeline, ArmNames.timed(arm, records), workload.limits()))
            .limit(workload.threads())
            .toList();
  }

  /** Every thread does all these batches, so that none waits for a larger share to end. */
  Timing time(List<Request> batches) {
    long start = System.nanoTime();
    List<CompletableFuture<Timing>> running =
        arms.stream()
            .skip(1)
            .map(arm -> CompletableFuture.supplyAsync(() -> arm.time(batches), others))
            .toList();
    Timing sum = arms.get(0).time(batches);
    for (CompletableFuture<Timing> other : running) {
      sum = sum.plus(other.join());
    }
    return running.isEmpty() ? sum : sum.within(System.nanoTime() - start);
  }

  @Override
  public void close() {
    others.shutdown();
    arms.forEach(Arm::close);
  }
}
