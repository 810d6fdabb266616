package io.augstream.jobs.metrics;

import static io.augstream.jobs.metrics.Metrics.pipelineCounter;
import static java.util.Objects.requireNonNull;

import io.augstream.image.Labeled;
import io.augstream.sample.Costs;
import io.augstream.sample.DecodeRoute;
import io.augstream.sample.Fault;
import io.prometheus.client.Counter;
import io.prometheus.client.Histogram;
import java.util.EnumMap;
import java.util.Map;

/** The series of one pipeline on one engine. All exist from the start, so that rates begin at 0. */
public final class PipelineMetrics {

  private static final Counter RECEIVED =
      pipelineCounter("augstream_images_in_total", "Images taken from the input topic.");
  private static final Counter DELIVERED =
      pipelineCounter("augstream_images_total", "Images augmented and handed to the output topic.");
  private static final Counter REJECTED =
      pipelineCounter("augstream_images_rejected_total", "Images and records rejected.", "reason");
  private static final Counter BYTES_IN =
      pipelineCounter("augstream_bytes_in_total", "Bytes in the values of input records.");
  private static final Counter BYTES_OUT =
      pipelineCounter("augstream_bytes_out_total", "Bytes in the values of output records.");
  private static final Counter DECODES =
      pipelineCounter(
          "augstream_decodes_total", "Images delivered, by how they were decoded.", "route");
  private static final Histogram STAGES =
      Histogram.build("augstream_stage_seconds", "A worker's time on one image.")
          .labelNames("pipeline", "engine", "stage")
          .buckets(
              1e-5, 2.5e-5, 5e-5, 1e-4, 1.5e-4, 2.5e-4, 3.5e-4, 5e-4, 7.5e-4, 0.001, 0.0015, 0.0025,
              0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)
          .register(Metrics.REGISTRY);
  private static final Histogram LATENCY =
      Histogram.build(
              "augstream_latency_seconds",
              "From the input record's timestamp until the image is handed to the output topic.")
          .labelNames("pipeline", "engine")
          .buckets(
              0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 5, 10,
              30, 60, 300, 1800)
          .register(Metrics.REGISTRY);

  private final Counter.Child received;
  private final Counter.Child delivered;
  private final Counter.Child bytesIn;
  private final Counter.Child bytesOut;
  private final Histogram.Child latency;

  // Looking labels up in the collectors would cost allocations for every image.
  private final Map<Fault, Counter.Child> rejected = new EnumMap<>(Fault.class);
  private final Map<DecodeRoute, Counter.Child> decodes = new EnumMap<>(DecodeRoute.class);
  private final Map<WorkerStage, Histogram.Child> stages = new EnumMap<>(WorkerStage.class);

  public PipelineMetrics(String pipeline, String engine) {
    received = RECEIVED.labels(pipeline, engine);
    delivered = DELIVERED.labels(pipeline, engine);
    bytesIn = BYTES_IN.labels(pipeline, engine);
    bytesOut = BYTES_OUT.labels(pipeline, engine);
    latency = LATENCY.labels(pipeline, engine);
    for (Fault fault : Fault.values()) {
      rejected.put(fault, REJECTED.labels(pipeline, engine, fault.label()));
    }
    for (DecodeRoute route : DecodeRoute.values()) {
      decodes.put(route, DECODES.labels(pipeline, engine, route.label()));
    }
    for (WorkerStage stage : WorkerStage.values()) {
      stages.put(stage, STAGES.labels(pipeline, engine, stage.label()));
    }
  }

  public void received(int images, int bytes, long parseNanos) {
    received.inc(images);
    bytesIn.inc(bytes);
    for (int i = 0; i < images; i++) {
      observe(WorkerStage.PARSE, parseNanos / images);
    }
  }

  /**
   * Counts one output.
   *
   * @param timestamp the input record's, in milliseconds; negative if it has none
   */
  public void delivered(Costs costs, int bytes, long timestamp) {
    delivered.inc();
    bytesOut.inc(bytes);
    requireNonNull(decodes.get(costs.route())).inc();
    observe(WorkerStage.DRAW, costs.draw());
    observe(WorkerStage.DECODE, costs.decode());
    observe(WorkerStage.AUGMENT, costs.augment());
    observe(WorkerStage.TARGETS, costs.targets());
    observe(WorkerStage.ENCODE, costs.encode());
    if (timestamp >= 0) {
      // The producer's clock may be ahead of ours.
      latency.observe(Math.max(0, System.currentTimeMillis() - timestamp) / 1e3);
    }
  }

  public void rejected(Fault fault) {
    requireNonNull(rejected.get(fault)).inc();
  }

  private void observe(WorkerStage stage, long nanos) {
    requireNonNull(stages.get(stage)).observe(nanos / 1e9);
  }

  /** The parts of a worker's time on one image. */
  private enum WorkerStage implements Labeled {
    /** Its share of taking the record apart. */
    PARSE,
    DRAW,
    DECODE,
    AUGMENT,
    TARGETS,
    /** Writing the safetensors document. */
    ENCODE
  }
}
