package io.augstream.jobs.local;

import io.augstream.kafka.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;

/**
 * How far a job in this process has got in each input partition, as of its last checkpoint. The
 * offsets that Flink commits to Kafka say the same, but an idle source sends them 10 seconds late.
 */
public final class Positions implements AutoCloseable {
  /** Flink runs copies of a function, which find their way back here by a token. */
  private static final Map<UUID, Positions> WATCHED = new ConcurrentHashMap<>();

  private final UUID token = UUID.randomUUID();
  private final Map<Integer, Long> next = new ConcurrentHashMap<>();
  private volatile boolean known;

  public Positions() {
    WATCHED.put(token, this);
  }

  /** By partition, the offset after the last record done. Empty until there is a checkpoint. */
  public Optional<Map<Integer, Long>> checkpointed() {
    return known ? Optional.of(Map.copyOf(next)) : Optional.empty();
  }

  /** Passes records on unchanged. It must be chained to the source. */
  MapFunction<Message, Message> tracker() {
    return new Tracker(token);
  }

  @Override
  public void close() {
    WATCHED.remove(token);
  }

  private static void merge(Map<Integer, Long> from, Map<Integer, Long> into) {
    from.forEach((partition, offset) -> into.merge(partition, offset, Math::max));
  }

  private static final class Tracker
      implements MapFunction<Message, Message>, CheckpointedFunction, CheckpointListener {
    private static final long serialVersionUID = 1;

    private final UUID token;
    private final Map<Integer, Long> next = new HashMap<>();
    private final TreeMap<Long, Map<Integer, Long>> pending = new TreeMap<>();

    @SuppressWarnings("NullAway.Init") // Flink calls initializeState() first.
    private transient ListState<Map<Integer, Long>> saved;

    Tracker(UUID token) {
      this.token = token;
    }

    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
      saved =
          context
              .getOperatorStateStore()
              .getUnionListState(
                  new ListStateDescriptor<>("next", Types.MAP(Types.INT, Types.LONG)));
      saved.get().forEach(restored -> merge(restored, next));
    }

    @Override
    public Message map(Message message) {
      next.put(message.partition(), message.offset() + 1);
      return message;
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) throws Exception {
      Map<Integer, Long> snapshot = Map.copyOf(next);
      saved.update(List.of(snapshot));
      pending.put(context.getCheckpointId(), snapshot);
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
      Positions positions = WATCHED.get(token);
      Map<Integer, Long> done = pending.get(checkpoint);
      if (positions != null && done != null) {
        merge(done, positions.next);
        positions.known = true;
      }
      pending.headMap(checkpoint, true).clear();
    }
  }
}
