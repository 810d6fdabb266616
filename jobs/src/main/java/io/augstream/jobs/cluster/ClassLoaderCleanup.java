package io.augstream.jobs.cluster;

import io.augstream.codec.OpenCv;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.runtime.ObjectMethods;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Undoes what would hold a job's classes and native libraries for the life of a Flink process. */
final class ClassLoaderCleanup {
  private static final Logger LOG = LoggerFactory.getLogger(ClassLoaderCleanup.class);

  private ClassLoaderCleanup() {}

  /** JavaCPP and JNA each keep a thread that frees native memory until it is interrupted. */
  static void run() {
    ClassLoader own = ClassLoaderCleanup.class.getClassLoader();
    // A jar in Flink's lib folder is loaded with Flink, and stays.
    if (own != RuntimeContext.class.getClassLoader()) {
      OpenCv.stopThread();
      jnaThreads(own).forEach(Thread::interrupt);
    }
    if (Runtime.version().feature() == 17) {
      displaceLastRecord();
    }
  }

  /** JNA has no call that ends its thread, so that is found by its class. */
  private static Stream<Thread> jnaThreads(ClassLoader loader) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getClass().getClassLoader() == loader)
        .filter(thread -> thread.getClass().getName().startsWith("com.sun.jna."));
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
