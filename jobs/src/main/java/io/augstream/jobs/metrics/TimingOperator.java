package io.augstream.jobs.metrics;

import io.augstream.kafka.Message;
import io.prometheus.client.Counter;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Passes records on, and times the operators that are chained after it. Flink's own back-pressure
 * figure counts only waits for its network, and a chained job has none.
 */
abstract class TimingOperator extends AbstractStreamOperator<Message>
    implements OneInputStreamOperator<Message, Message> {
  private static final long serialVersionUID = 1;

  final String group;

  @SuppressWarnings("NullAway.Init") // Flink calls open() first.
  private transient RunningTimeCounter stopwatch;

  TimingOperator(String group) {
    this.group = group;
  }

  /** Where the time goes, by group and worker. */
  abstract Counter seconds();

  @Override
  public void open() {
    stopwatch = new RunningTimeCounter(System::nanoTime);
    seconds().setChild(stopwatch, group, Integer.toString(worker()));
  }

  @Override
  public void processElement(StreamRecord<Message> record) {
    stopwatch.start();
    output.collect(record);
    stopwatch.stop();
  }

  /** Flink prepares a chain from its head, and that is when the sink waits for the broker. */
  @Override
  public void prepareSnapshotPreBarrier(long checkpoint) {
    stopwatch.start();
  }

  /** It then takes the snapshots from the tail, so the sink is done by now. */
  @Override
  public void snapshotState(StateSnapshotContext context) {
    stopwatch.stop();
  }

  /** A worker that has moved to another process must not look idle in this one. */
  @Override
  public void close() throws Exception {
    seconds().remove(group, Integer.toString(worker()));
    super.close();
  }

  final int worker() {
    return getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
  }
}
