package io.augstream.jobs.cluster;

import io.augstream.jobs.metrics.MetricsServer;
import io.augstream.kafka.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves a job's metrics in a worker process, from its first task until Flink lets its classes go,
 * and then cleans up. That spans all its slots and restarts there. Records pass through unchanged.
 */
final class ProcessSetup extends RichMapFunction<Message, Message> {
  private static final long serialVersionUID = 1;
  private static final Logger LOG = LoggerFactory.getLogger(ProcessSetup.class);

  private static @Nullable MetricsServer metrics;

  private final String host;
  private final int port;

  ProcessSetup(String host, int port) {
    this.host = host;
    this.port = port;
  }

  /** A chain opens from its tail, so open() would never come if an engine failed to open. */
  @Override
  public void setRuntimeContext(RuntimeContext context) {
    super.setRuntimeContext(context);
    context.registerUserCodeClassLoaderReleaseHookIfAbsent("augstream", ProcessSetup::leave);
    arrive(host, port);
  }

  @Override
  public Message map(Message message) {
    return message;
  }

  private static synchronized void arrive(String host, int port) {
    if (metrics == null) {
      try {
        metrics = MetricsServer.start(host, port);
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
      LOG.info("metrics are at {}", metrics.uri());
    }
  }

  private static synchronized void leave() {
    if (metrics != null) {
      metrics.close();
      metrics = null;
    }
    ClassLoaderCleanup.run();
  }
}
