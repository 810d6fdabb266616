package io.augstream.cuda.device;

import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;

/** The GPU that tests run on: the real one where NVIDIA's driver is installed, else the shim. */
public final class TestGpu {
  private static final boolean HAS_DRIVER = hasDriver();

  private static Shim shim;

  private TestGpu() {}

  /** Opens the real GPU or the shim, or skips the test if there can be neither. */
  public static synchronized Gpu open() {
    assumeTrue(
        Platform.isLinux() && Platform.ARCH.equals("x86-64"),
        "the cuda engine needs Linux on x86-64");
    if (!HAS_DRIVER && shim == null) {
      shim = Shim.load();
    }
    return Gpu.open(0);
  }

  /** Skips the test unless it runs on a real GPU. */
  public static Gpu real() {
    assumeTrue(HAS_DRIVER, "there is no NVIDIA driver here");
    return open();
  }

  /** Skips the test unless it runs on the shim, which can't share a process with the driver. */
  public static Shim shim() {
    assumeFalse(HAS_DRIVER, "the real driver is in the shim's place");
    open();
    return shim;
  }

  /** Each piece of its memory is an allocation of its own, so the shim sees any access past one. */
  public static CudaStream stream() {
    return stream(Long.MAX_VALUE);
  }

  public static CudaStream stream(long limit) {
    return new CudaStream(open(), limit, 0);
  }

  private static boolean hasDriver() {
    try {
      NativeLibrary.getInstance("libcuda.so.1");
      return true;
    } catch (UnsatisfiedLinkError absent) {
      return false;
    }
  }
}
