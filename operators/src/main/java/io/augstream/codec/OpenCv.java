package io.augstream.codec;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import org.bytedeco.opencv.global.opencv_core;
import org.jspecify.annotations.Nullable;

/** Loads OpenCV on first use, single-threaded and silent. */
final class OpenCv {
  /** The C library's {@code stderr} variable; Windows has none. */
  private static final @Nullable Pointer STDERR;

  private static final @Nullable Pointer NULL_STREAM;
  private static @Nullable Pointer realStream;
  private static int mutings;

  static {
    // Otherwise JavaCPP reads /proc at each allocation, and fails once the process outgrows a bound
    // taken from the heap's size.
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxPhysicalBytes", "0");
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxBytes", "0");
    if (Platform.isWindows()) {
      STDERR = null;
      NULL_STREAM = null;
    } else {
      NativeLibrary c = NativeLibrary.getProcess();
      // OpenCV links to OpenBLAS, which would start a thread for each core as it loads.
      setUnlessSet(c, "OPENBLAS_NUM_THREADS", "1");
      setUnlessSet(c, "OPENCV_LOG_LEVEL", "OFF");
      STDERR = c.getGlobalVariableAddress(Platform.isMac() ? "__stderrp" : "stderr");
      NULL_STREAM = c.getFunction("fopen").invokePointer(new Object[] {"/dev/null", "w"});
    }
    opencv_core.setNumThreads(1);
  }

  private OpenCv() {}

  /** Call before any OpenCV class is touched. */
  static void load() {}

  /**
   * Discards what C code prints to {@code stderr}, until each call has had its {@link #unmute}.
   * libjpeg and libpng print there, and OpenCV has no setting for it. {@code System.err} and the
   * file descriptor are not affected.
   */
  static synchronized void mute() {
    if (mutings++ == 0 && STDERR != null && NULL_STREAM != null) {
      realStream = STDERR.getPointer(0);
      STDERR.setPointer(0, NULL_STREAM);
    }
  }

  static synchronized void unmute() {
    if (--mutings == 0 && STDERR != null && realStream != null) {
      STDERR.setPointer(0, realStream);
    }
  }

  private static void setUnlessSet(NativeLibrary c, String variable, String value) {
    c.getFunction("setenv").invokeInt(new Object[] {variable, value, 0});
  }
}
