package io.augstream.jobs.cluster;

import io.augstream.engine.GpuException;
import io.augstream.kafka.Message;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.util.Collector;

/**
 * Passes records on, and ends the process if that spoils a GPU's context, as no restart mends it.
 */
final class GpuFaultEscalation implements FlatMapFunction<Message, Message> {
  private static final long serialVersionUID = 1;

  @Override
  public void flatMap(Message message, Collector<Message> out) {
    try {
      out.collect(message);
    } catch (RuntimeException failure) {
      GpuException gpu = ExceptionUtils.throwableOfType(failure, GpuException.class);
      if (gpu != null && gpu.poisoned()) {
        throw new InternalError(gpu.getMessage(), gpu); // on which Flink exits
      }
      throw failure;
    }
  }
}
