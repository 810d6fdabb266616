package io.augstream.cli.option;

import io.augstream.cli.console.StopSignal;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.FailableConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How many threads a command works on, and the sharing out of work among them. */
public final class ThreadsOption {
  @Option(
      names = "--threads",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "Changes only the speed (default: one for each core).")
  private int threads = Runtime.getRuntime().availableProcessors();

  /**
   * Returns once the tasks are done, or a stop was requested. A failure stops the others too. The
   * body is one thread's whole life: it sets up, and then takes tasks until it is given null.
   */
  public <T> void share(
      List<T> tasks, StopSignal stop, FailableConsumer<Supplier<@Nullable T>, IOException> body)
      throws InterruptedException, ExecutionException {
    AtomicInteger next = new AtomicInteger();
    Callable<Boolean> life =
        () -> {
          try {
            body.accept(
                () -> {
                  int index = next.getAndIncrement();
                  return index < tasks.size() && !stop.requested() ? tasks.get(index) : null;
                });
            return true;
          } finally {
            next.set(tasks.size());
          }
        };
    int count = Math.max(1, Math.min(threads, tasks.size()));
    ExecutorService pool = Executors.newFixedThreadPool(count);
    try {
      for (Future<Boolean> ended : pool.invokeAll(Collections.nCopies(count, life))) {
        ended.get();
      }
    } finally {
      pool.shutdown();
    }
  }

  /** Works on tasks side by side, only a little ahead of a sink that takes the results in order. */
  public <T, R> void inOrder(
      List<T> tasks, StopSignal stop, Function<T, R> work, FailableConsumer<R, IOException> sink)
      throws IOException, InterruptedException, ExecutionException {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      Deque<Future<R>> ahead = new ArrayDeque<>();
      Iterator<T> rest = tasks.iterator();
      while (!stop.requested() && (rest.hasNext() || !ahead.isEmpty())) {
        if (rest.hasNext() && ahead.size() <= 2L * threads) {
          T task = rest.next();
          ahead.add(pool.submit(() -> work.apply(task)));
        } else {
          sink.accept(ahead.remove().get());
        }
      }
    } finally {
      pool.shutdown();
    }
  }
}
