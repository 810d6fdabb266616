package io.augstream.jobs.loader;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.augstream.jobs.worker.ReplySink;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.OutputMemory;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import io.augstream.sample.TensorSpec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes a worker's request of some rows of a batch, and puts its answers into those rows. */
final class RowSink implements OutputMemory, ReplySink {
  final Request request;

  private final OpenBatch batch;
  private final BackgroundAudit audit;
  private final List<Integer> rows = new ArrayList<>();

  RowSink(OpenBatch batch, BackgroundAudit audit) {
    this.batch = batch;
    this.audit = audit;
    request = new Request(new ArrayList<>(), batch.seed, batch.epoch);
  }

  /** Adds a sample to the request, or rejects it. */
  void read(SampleSource source, Limits limits) {
    Consumer<Sample> add =
        sample -> {
          request.samples().add(sample);
          rows.add(source.row());
        };
    source.read(limits, add, rejected -> batch.reply.reject(source.row(), rejected));
  }

  /** Tells the trainer what is to blame if the process dies now. */
  ObjectNode suspects() {
    ObjectNode message = Pipe.message("suspects").put("batch", batch.number);
    ArrayNode samples = message.putArray("samples");
    for (int i = 0; i < rows.size(); i++) {
      samples.addArray().add(rows.get(i)).add(request.samples().get(i).id());
    }
    return message;
  }

  @Override
  public List<ByteBuffer> allocate(Request ours, int index, List<TensorSpec> tensors) {
    return batch.reply.place(rows.get(index), tensors);
  }

  @Override
  public byte @Nullable [] deliver(int index, Outcome.Augmented sample) {
    batch.reply.deliver(rows.get(index), sample.sample());
    audit.offer(request, index, sample);
    return null;
  }

  @Override
  public void reject(int index, Outcome.Rejected rejected) {
    batch.reply.reject(rows.get(index), rejected);
  }
}
