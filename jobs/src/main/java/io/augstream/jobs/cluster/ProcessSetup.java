package io.augstream.jobs.cluster;

import io.augstream.engine.GpuException;
import io.augstream.jobs.metrics.MetricsServer;
import io.augstream.kafka.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.runtime.ObjectMethods;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A job's stay in a worker process, from its first task until Flink lets its classes go. That spans
 * all its slots and restarts there. Records pass through unchanged.
 */
final class ProcessSetup extends RichFlatMapFunction<Message, Message> {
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
  public void flatMap(Message message, Collector<Message> out) {
    try {
      out.collect(message);
    } catch (RuntimeException failure) {
      GpuException device = ExceptionUtils.throwableOfType(failure, GpuException.class);
      if (device != null && device.poisoned()) {
        // Flink ends the process on this error. A restart within it would meet the same context.
        throw new InternalError(device.getMessage(), device);
      }
      throw failure;
    }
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

  /**
   * JavaCPP and JNA each keep a thread that frees native memory until it is interrupted. Left
   * running, they would hold the job's classes and native libraries for the life of the process.
   */
  private static synchronized void leave() {
    if (metrics != null) {
      metrics.close();
      metrics = null;
    }
    ClassLoader own = ProcessSetup.class.getClassLoader();
    // A jar in Flink's lib folder is loaded with Flink, and stays.
    if (own != RuntimeContext.class.getClassLoader()) {
      Thread.getAllStackTraces().keySet().stream()
          .filter(thread -> thread.getClass().getClassLoader() == own)
          .filter(thread -> thread.getClass().getName().matches("(org.bytedeco|com.sun.jna)\\..*"))
          .forEach(Thread::interrupt);
    }
    if (Runtime.version().feature() == 17) {
      displaceLastRecord();
    }
  }

  /**
   * Java 17 holds on to the record class whose methods it linked last, and so to its class loader.
   * Linking them for a class of the JDK's takes that place.
   */
  private static void displaceLastRecord() {
    MethodHandle field = MethodHandles.identity(String.class);
    try {
      for (String method : List.of("equals", "hashCode", "toString")) {
        ObjectMethods.bootstrap(
            MethodHandles.lookup(), method, MethodHandle.class, String.class, "field", field);
      }
    } catch (Throwable e) {
      LOG.warn("the job's classes may stay loaded until the next job's are", e);
    }
  }
}
