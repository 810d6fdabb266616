package io.augstream.codec;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.opencv.global.opencv_core;

/** Loads OpenCV on first use, single-threaded and with its log off. */
public final class OpenCv {
  private static volatile boolean loaded;

  private OpenCv() {}

  /** Call before any OpenCV class is touched. */
  static void load() {
    if (!loaded) {
      loadOnce();
    }
  }

  /**
   * Ends JavaCPP's thread that frees native memory, if it runs, so that classes can be unloaded.
   */
  public static void stopThread() {
    if (loaded) {
      Pointer.interruptDeallocatorThread();
    }
  }

  private static synchronized void loadOnce() {
    if (loaded) {
      return;
    }
    // Otherwise JavaCPP reads /proc at each allocation, and fails once the process outgrows a bound
    // taken from the heap's size.
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxPhysicalBytes", "0");
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxBytes", "0");
    if (!Platform.isWindows()) {
      // OpenCV links to OpenBLAS, which would start a thread for each core as it loads.
      setUnlessSet("OPENBLAS_NUM_THREADS", "1");
      setUnlessSet("OPENCV_LOG_LEVEL", "OFF");
    }
    opencv_core.setNumThreads(1);
    loaded = true;
  }

  private static void setUnlessSet(String variable, String value) {
    NativeLibrary.getProcess().getFunction("setenv").invokeInt(new Object[] {variable, value, 0});
  }
}
