package io.augstream.cuda.device;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import io.augstream.engine.GpuException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** Loads and starts the CUDA driver, and says what is missing if it can't. */
final class CudaDriver {
  private static final String TEMPORARY_FOLDER = "java.io.tmpdir";

  /** Held so that JNA does not unload it. */
  private static @Nullable NativeLibrary library;

  private CudaDriver() {}

  /**
   * Returns the number of GPUs.
   *
   * @throws IllegalArgumentException if there is no driver or no GPU
   */
  static synchronized int start() {
    if (library == null) {
      NativeLibrary found = find();
      bind();
      library = found;
    }
    int started = JCudaDriver.cuInit(0);
    if (started == CUresult.CUDA_ERROR_NO_DEVICE) {
      throw new IllegalArgumentException(
          "the cuda engine found NVIDIA's driver, but no card (is CUDA_VISIBLE_DEVICES hiding it?)");
    }
    if (started != CUresult.CUDA_SUCCESS) {
      throw new IllegalArgumentException(
          "the cuda engine can't start NVIDIA's driver: " + CUresult.stringFor(started));
    }
    int[] count = {0};
    check(JCudaDriver.cuDeviceGetCount(count), "count the cards");
    return count[0];
  }

  /** The newest major version of CUDA that the driver runs. */
  static int majorVersion() {
    int[] version = {0};
    check(JCudaDriver.cuDriverGetVersion(version), "tell its version");
    return version[0] / 1000;
  }

  /** Throws unless a call succeeded. An error that a later, unrelated call repeats is sticky. */
  static void check(int result, String doing) {
    if (result != CUresult.CUDA_SUCCESS) {
      throw new GpuException(
          "CUDA failed to " + doing + ": " + CUresult.stringFor(result),
          JCudaDriver.cuCtxSynchronize() == result);
    }
  }

  private static NativeLibrary find() {
    if (!Platform.isLinux() || !Platform.ARCH.equals("x86-64")) {
      throw new IllegalArgumentException("the cuda engine runs only on Linux on x86-64");
    }
    try {
      return NativeLibrary.getInstance("libcuda.so.1");
    } catch (UnsatisfiedLinkError e) {
      throw new IllegalArgumentException(
          "the cuda engine needs NVIDIA's driver, and libcuda.so.1 was not found", e);
    }
  }

  /**
   * JCuda unpacks its library under a fixed name in the temporary folder, and loads whatever has
   * that name already. In a folder of its own, no other user can plant one, and each class loader
   * gets the separate copy that the JVM demands.
   */
  private static void bind() {
    String shared = System.getProperty(TEMPORARY_FOLDER);
    try {
      Path own = Files.createTempDirectory("augstream-jcuda");
      System.setProperty(TEMPORARY_FOLDER, own.toString());
      try {
        JCudaDriver.setExceptionsEnabled(false);
      } finally {
        System.setProperty(TEMPORARY_FOLDER, shared);
        try (Stream<Path> unpacked = Files.list(own)) {
          for (Path file : unpacked.toList()) {
            Files.delete(file);
          }
        }
        Files.delete(own);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
