package io.augstream.jobs.augment;

import io.augstream.batch.Batch;
import io.augstream.jobs.audit.AuditResult;
import io.augstream.jobs.metrics.AuditMetrics;
import io.augstream.jobs.metrics.PipelineMetrics;
import io.augstream.jobs.status.JobStatus;
import io.augstream.jobs.worker.ReplySink;
import io.augstream.jobs.worker.Worker;
import io.augstream.jobs.worker.WorkerSettings;
import io.augstream.kafka.Message;
import io.augstream.kafka.protocol.InputRecord;
import io.augstream.kafka.protocol.Replies;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.Outcome;
import io.augstream.sample.Request;
import io.augstream.tensor.DocumentWriter;
import java.util.List;
import org.apache.flink.util.Collector;

/** Hosts one pipeline's worker in the job: its answers become Kafka records, and are counted. */
final class RecordHandler implements AutoCloseable {
  private final long seed;
  private final Worker worker;
  private final DocumentWriter documents;
  private final PipelineMetrics metrics;
  private final AuditMetrics audits;
  private final JobStatus status;

  RecordHandler(NamedPipeline named, WorkerSettings settings, int gpu, JobStatus status) {
    Pipeline pipeline = named.parse();
    seed = pipeline.seed();
    worker = new Worker(named.name(), pipeline, settings, gpu);
    documents = new DocumentWriter(pipeline, settings.limits());
    metrics = new PipelineMetrics(named.name(), settings.engine());
    audits = new AuditMetrics(named.name(), settings.engine());
    this.status = status;
  }

  void answer(Replies replies, long parseNanos, Collector<Message> out) {
    InputRecord input = replies.input();
    Request request = input.request(seed);
    List<Batch.Refusal> refusals = input.refusals();
    metrics.received(
        request.samples().size() + refusals.size(),
        input.message().valueOrEmpty().length,
        parseNanos);
    var sink = new RecordSink(replies, out);
    refusals.forEach(refusal -> sink.rejectAt(refusal.position(), refusal.rejection()));
    worker.answer(request, documents, sink);
  }

  @Override
  public void close() {
    worker.close();
  }

  private final class RecordSink implements ReplySink {
    private final Replies replies;
    private final Batch batch;
    private final Collector<Message> out;

    RecordSink(Replies replies, Collector<Message> out) {
      this.replies = replies;
      this.out = out;
      batch = replies.input().batch();
    }

    /** Kafka's producer, or Flink's serializer, has copied a document once it is collected. */
    @Override
    public byte[] deliver(int index, Outcome.Augmented sample) {
      byte[] document = documents.document(index);
      out.collect(replies.sample(batch.position(index), sample.id(), document));
      metrics.delivered(sample.costs(), document.length, replies.input().message().timestamp());
      audits.offered();
      status.delivered.increment();
      return document;
    }

    @Override
    public void reject(int index, Outcome.Rejected rejected) {
      rejectAt(batch.position(index), rejected);
    }

    void rejectAt(int position, Outcome.Rejected rejected) {
      replies.rejection(position, rejected).forEach(out::collect);
      metrics.rejected(rejected.fault());
      status.rejected.increment();
      var unused = status.unseen.offer(rejected);
    }

    @Override
    public void audited(int index, AuditResult result) {
      byte[] report = result.report();
      if (report != null) {
        out.collect(replies.audit(batch.position(index), batch.samples().get(index).id(), report));
      }
      audits.audited(result);
      (report != null
              ? status.auditsFailed
              : result.agreement() != null ? status.auditsPassed : status.auditErrors)
          .increment();
    }
  }
}
