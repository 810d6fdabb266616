package io.augstream.jobs.loader;

import com.fasterxml.jackson.databind.JsonNode;
import io.augstream.Engines;
import io.augstream.engine.Engine;
import io.augstream.jobs.audit.Auditor;
import io.augstream.jobs.worker.Worker;
import io.augstream.jobs.worker.WorkerSettings;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.DType;
import io.augstream.sample.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** One loader's pipeline, and the threads that run it. */
final class Session implements AutoCloseable {
  /** Of a pipeline that mixes none, so that the threads share each batch. */
  private static final int SAMPLES_PER_TASK = 8;

  /** A sample that runs alone holds this against the tasks of every session. */
  private static final ReadWriteLock SOLITUDE = new ReentrantReadWriteLock();

  private final Pipe pipe;
  private final SharedMemory memory;
  private final Pipeline pipeline;
  private final WorkerSettings settings;
  private final int gpu;
  private final int threads;
  private final int taskSize;
  private final ExecutorService pool;
  private final ThreadLocal<Worker> ownWorker = ThreadLocal.withInitial(this::newWorker);
  private final BackgroundAudit audit;
  private final Map<Long, OpenBatch> open = new ConcurrentHashMap<>();
  private final Set<String> ragged = ConcurrentHashMap.newKeySet();

  /**
   * Takes the request that opens it.
   *
   * @throws IllegalArgumentException if the engine can't run here
   */
  Session(JsonNode request, Pipeline given, Pipe pipe, SharedMemory memory) {
    this.pipe = pipe;
    this.memory = memory;
    boolean widens = request.path("normalize").asBoolean() && given.output().type() == DType.UINT8;
    pipeline = widens ? given.asFloat32() : given;
    // The limit stays one on the pipeline's own output.
    var limits =
        new Limits(
            Limits.DEFAULT.pixels(), Limits.DEFAULT.recordBytes() * (widens ? Float.BYTES : 1));
    settings = new WorkerSettings(request.path("engine").asText(), limits, 0);
    gpu = request.path("gpu").asInt();
    int share = Runtime.getRuntime().availableProcessors() / request.path("ranks").asInt(1);
    threads = Math.max(1, request.path("threads").asInt(share));
    try (Engine probe = Engines.create(settings.engine(), gpu)) {
      taskSize = Math.max(SAMPLES_PER_TASK, probe.batchSize());
    }
    pool = Executors.newFixedThreadPool(threads, work -> new Thread(() -> live(work), "augstream"));
    long session = request.path("session").asLong();
    audit =
        new BackgroundAudit(
            new Auditor(pipeline.name(), pipeline, settings.engine(), limits, Auditor.DEFAULT_RATE),
            result -> pipe.send(result.put("session", session)));
  }

  /** Starts on a batch, and returns at once. */
  void ask(Pipe.Frame request) {
    var batch = new OpenBatch(request, memory, ragged);
    List<List<SampleSource>> tasks = pipeline.mixes() ? batch.records : divide(batch);
    if (tasks.isEmpty()) {
      finish(batch);
      return;
    }
    open.put(batch.number, batch);
    var left = new AtomicInteger(tasks.size());
    for (List<SampleSource> task : tasks) {
      pool.execute(
          () -> {
            if (!batch.cancelled) {
              run(batch, task);
            }
            if (left.decrementAndGet() == 0) {
              finish(batch);
            }
          });
    }
  }

  void cancel(long number) {
    OpenBatch batch = open.get(number);
    if (batch != null) {
      batch.cancelled = true;
    }
  }

  private List<List<SampleSource>> divide(OpenBatch batch) {
    List<SampleSource> all = batch.records.stream().flatMap(List::stream).toList();
    int size = batch.alone ? 1 : Math.max(1, Math.min(taskSize, all.size() / threads));
    List<List<SampleSource>> tasks = new ArrayList<>();
    for (int start = 0; start < all.size(); start += size) {
      tasks.add(all.subList(start, Math.min(all.size(), start + size)));
    }
    return tasks;
  }

  private void run(OpenBatch batch, List<SampleSource> task) {
    var sink = new RowSink(batch, audit);
    task.forEach(source -> sink.read(source, settings.limits()));
    Lock lock = batch.alone ? SOLITUDE.writeLock() : SOLITUDE.readLock();
    lock.lock();
    try {
      if (batch.alone) {
        pipe.send(sink.suspects());
      }
      ownWorker.get().answer(sink.request, sink, sink);
      if (batch.alone) {
        pipe.send(Pipe.message("cleared"));
      }
    } finally {
      lock.unlock();
    }
  }

  private void finish(OpenBatch batch) {
    open.remove(batch.number);
    if (batch.cancelled) {
      batch.reply.discard();
    } else {
      batch.reply.send(batch.number, pipe);
    }
  }

  private Worker newWorker() {
    return new Worker(pipeline.name(), pipeline, settings, gpu);
  }

  /** A thread's whole life. One that fails leaves its worker open, since it ends the process. */
  private void live(Runnable work) {
    work.run();
    ownWorker.get().close();
  }

  @Override
  public void close() {
    open.keySet().forEach(this::cancel);
    pool.shutdown();
    audit.close();
  }
}
