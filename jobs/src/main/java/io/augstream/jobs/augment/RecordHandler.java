package io.augstream.jobs.augment;

import io.augstream.Engines;
import io.augstream.batch.Batch;
import io.augstream.jobs.audit.Auditor;
import io.augstream.jobs.input.StaleRecords;
import io.augstream.jobs.metrics.PipelineMetrics;
import io.augstream.jobs.worker.GuardedAugmenter;
import io.augstream.kafka.Message;
import io.augstream.kafka.protocol.InputRecord;
import io.augstream.kafka.protocol.OutputTopics;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.tensor.DocumentWriter;
import io.augstream.tensor.SpareArrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.util.Collector;

/**
 * One pipeline on one thread: answers every sample of a request, with a document or a rejection.
 */
final class RecordHandler implements AutoCloseable {
  private final Pipeline pipeline;
  private final String group;
  private final OutputTopics outputs;
  private final GuardedAugmenter augmenter;
  private final DocumentWriter writer;

  /** Kafka's producer, or Flink's serializer, has copied an output by the time it is collected. */
  private final SpareArrays documents = new SpareArrays();

  private final PipelineMetrics metrics;
  private final Auditor auditor;
  private final long startedMillis = System.currentTimeMillis();

  RecordHandler(NamedPipeline named, AugmentJob job, String group, int gpu) {
    this.group = group;
    pipeline = named.parse();
    outputs = job.outputs();
    augmenter =
        new GuardedAugmenter(pipeline, () -> Engines.create(job.engine(), gpu), job.limits());
    writer = new DocumentWriter(pipeline, job.limits());
    metrics = new PipelineMetrics(named.name(), job.engine());
    auditor = new Auditor(named.name(), pipeline, job.engine(), job.limits(), job.auditRate());
  }

  /** Each output is sent before the next is made, so memory does not grow with the batch. */
  void answer(InputRecord request, long parseNanos, Collector<Message> out) {
    // Judged at the start and not now, so that a loader whose clock is behind is still served.
    if (request.hadExpired(startedMillis)) {
      StaleRecords.countSkipped(group);
      return;
    }
    List<Sample> samples = request.samples();
    List<Batch.Refusal> refusals = request.refusals();
    metrics.received(
        samples.size() + refusals.size(), request.message().valueOrEmpty().length, parseNanos);
    for (Batch.Refusal refusal : refusals) {
      reject(request, refusal.position(), refusal.rejection(), out);
    }
    var indexes = IntStream.range(0, samples.size()).iterator();
    augmenter.process(
        samples,
        request.seed(pipeline.seed()),
        request.epoch(),
        outcome -> {
          int index = indexes.nextInt();
          if (outcome instanceof Outcome.Augmented augmented) {
            deliver(request, index, augmented, out);
          } else {
            reject(request, request.position(index), (Outcome.Rejected) outcome, out);
          }
        });
  }

  private void deliver(
      InputRecord request, int index, Outcome.Augmented augmented, Collector<Message> out) {
    Message input = request.message();
    int position = request.position(index);
    long start = System.nanoTime();
    byte[] document;
    Message output;
    try {
      document = writer.write(augmented, request.epoch(), documents);
      output = outputs.sample(request, position, augmented.id(), document);
    } catch (BadSampleException tooLarge) {
      reject(request, position, new Outcome.Rejected(augmented.id(), tooLarge), out);
      return;
    }
    long encodeNanos = System.nanoTime() - start;
    out.collect(output);
    metrics.delivered(augmented.costs(), encodeNanos, document.length, input.timestamp());
    long seed = request.seed(pipeline.seed());
    auditor
        .audit(request.samples(), index, seed, request.epoch(), augmented, document)
        .ifPresent(report -> out.collect(outputs.audit(input, position, augmented.id(), report)));
  }

  private void reject(
      InputRecord request, int position, Outcome.Rejected rejected, Collector<Message> out) {
    outputs.rejection(request, position, rejected).forEach(out::collect);
    metrics.rejected(rejected.fault());
    RecentRejections.add(rejected);
  }

  @Override
  public void close() {
    auditor.close();
    augmenter.close();
  }
}
