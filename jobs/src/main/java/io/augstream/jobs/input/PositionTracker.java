package io.augstream.jobs.input;

import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.status.JobStatus;
import io.augstream.kafka.Message;
import io.augstream.kafka.config.ClientSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.jspecify.annotations.Nullable;

/**
 * Follows the offset that is due next in each partition, for {@link JobStatus} and {@link
 * ExpiredRecords}. It passes records on unchanged, and must be chained to the source.
 */
final class PositionTracker extends RichMapFunction<Message, Message>
    implements CheckpointedFunction, CheckpointListener {
  private static final long serialVersionUID = 1;

  private final ClientSettings cluster;
  private final JobSettings job;
  private final Map<Integer, Long> next;
  private final TreeMap<Long, Map<Integer, Long>> pending = new TreeMap<>();

  @SuppressWarnings("NullAway.Init") // Flink calls initializeState() first.
  private transient ListState<Map<Integer, Long>> saved;

  private transient @Nullable ExpiredRecords expired;

  /** Takes where the source begins with nothing to restore: empty for the earliest records. */
  PositionTracker(ClientSettings cluster, JobSettings job, Map<Integer, Long> first) {
    this.cluster = cluster;
    this.job = job;
    next = new HashMap<>(first);
  }

  @Override
  public void initializeState(FunctionInitializationContext context) throws Exception {
    saved =
        context
            .getOperatorStateStore()
            .getUnionListState(new ListStateDescriptor<>("next", Types.MAP(Types.INT, Types.LONG)));
    Map<Integer, Long> starts = expired().starts();
    if (context.isRestored()) {
      next.clear();
      saved.get().forEach(this::advance);
      // Now, since no later record may come to show the gap. Every reader has every partition's
      // position, so one counts for all.
      if (getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() == 0) {
        next.forEach(
            (partition, at) -> expired().gap(partition, at, starts.getOrDefault(partition, at)));
        expired().settle();
      }
      starts.keySet().retainAll(next.keySet());
    }
    advance(starts);
    expired().close();
  }

  @Override
  public Message map(Message message) {
    Long due = next.put(message.partition(), message.offset() + 1);
    if (due != null && due < message.offset()) {
      expired().gap(message.partition(), due, message.offset());
    }
    return message;
  }

  @Override
  public void snapshotState(FunctionSnapshotContext context) throws Exception {
    expired().settle();
    Map<Integer, Long> snapshot = Map.copyOf(next);
    saved.update(List.of(snapshot));
    pending.put(context.getCheckpointId(), snapshot);
  }

  @Override
  public void notifyCheckpointComplete(long checkpoint) {
    Map<Integer, Long> done = pending.get(checkpoint);
    if (done != null) {
      job.status().get().reached(done);
    }
    pending.headMap(checkpoint, true).clear();
  }

  @Override
  public void close() {
    expired().close();
  }

  private void advance(Map<Integer, Long> offsets) {
    offsets.forEach((partition, offset) -> next.merge(partition, offset, Math::max));
  }

  private ExpiredRecords expired() {
    if (expired == null) {
      expired = new ExpiredRecords(cluster, job);
    }
    return expired;
  }
}
