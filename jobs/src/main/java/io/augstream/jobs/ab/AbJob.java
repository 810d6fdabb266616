package io.augstream.jobs.ab;

import io.augstream.kafka.Message;
import io.augstream.sample.Limits;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** One comparison, for a Flink cluster in this process: its workers report to it directly. */
public final class AbJob implements AutoCloseable {
  private static final Map<UUID, Scoreboard> RUNNING = new ConcurrentHashMap<>();

  private final UUID id = UUID.randomUUID();
  private final Scoreboard scoreboard;

  /** Each worker warms up on its first record, until the JIT settles or the limit is reached. */
  public AbJob(Side a, Side b, Limits limits, Duration warmUpLimit) {
    scoreboard = new Scoreboard(a, b, limits, warmUpLimit);
    RUNNING.put(id, scoreboard);
  }

  /** Adds the job's operators after its source. */
  public void attach(DataStream<Message> records) {
    records.flatMap(new Compare(id)).name("compare").uid("compare").sinkTo(new DiscardingSink<>());
  }

  /** The result so far, which also goes to the metrics. */
  public Standing standing() {
    return scoreboard.standing();
  }

  @Override
  public void close() {
    RUNNING.remove(id);
  }

  private static final class Compare extends RichFlatMapFunction<Message, Message> {
    private static final long serialVersionUID = 1;

    private final UUID job;
    private transient @Nullable Duel duel;

    Compare(UUID job) {
      this.job = job;
    }

    @Override
    public void open(OpenContext context) {
      duel =
          new Duel(
              Objects.requireNonNull(RUNNING.get(job), "ab's workers must run in its own process"),
              getRuntimeContext().getTaskInfo().getIndexOfThisSubtask());
    }

    @Override
    public void flatMap(Message message, Collector<Message> out) {
      Objects.requireNonNull(duel).play(message);
    }

    @Override
    public void close() {
      if (duel != null) {
        duel.close();
      }
    }
  }
}
