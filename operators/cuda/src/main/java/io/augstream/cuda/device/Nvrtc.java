package io.augstream.cuda.device;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.LongByReference;
import com.sun.jna.ptr.PointerByReference;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Compiles the kernels for one GPU. JCuda's own binding is tied to CUDA 12, so this uses JNA. */
final class Nvrtc {
  private static final int OLDEST_VERSION = 12;

  private final Calls calls;

  /** As nvrtc.h declares them. Public for JNA's reflection. */
  public interface Calls extends Library {
    int nvrtcCreateProgram(
        PointerByReference program,
        String source,
        String name,
        int count,
        String[] texts,
        String[] names);

    int nvrtcCompileProgram(Pointer program, int count, String[] options);

    int nvrtcGetProgramLogSize(Pointer program, LongByReference bytes);

    int nvrtcGetProgramLog(Pointer program, byte[] log);

    int nvrtcGetCUBINSize(Pointer program, LongByReference bytes);

    int nvrtcGetCUBIN(Pointer program, byte[] code);

    int nvrtcDestroyProgram(PointerByReference program);

    String nvrtcGetErrorString(int result);
  }

  private Nvrtc(Calls calls) {
    this.calls = calls;
  }

  /**
   * The newest NVRTC whose code a driver of this major version loads.
   *
   * @throws IllegalArgumentException if there is none
   */
  static Nvrtc find(int driverVersion) {
    String home = Objects.requireNonNullElse(System.getenv("CUDA_HOME"), "/usr/local/cuda");
    for (int version = driverVersion; version >= OLDEST_VERSION; version--) {
      String name = "libnvrtc.so." + version;
      for (String library : List.of(name, home + "/lib64/" + name, home + "/lib/" + name)) {
        try {
          return new Nvrtc(Native.load(library, Calls.class));
        } catch (UnsatisfiedLinkError absent) {
          // Another place, or an older version, will do.
        }
      }
    }
    throw new IllegalArgumentException(
        driverVersion < OLDEST_VERSION
            ? "the cuda engine needs a driver for CUDA 12 or later, and this is for "
                + driverVersion
            : ("the cuda engine needs CUDA's NVRTC library, and libnvrtc.so.%s was not found in %s"
                    + " (CUDA_HOME) or on the library path")
                .formatted(driverVersion, home));
  }

  /** Machine code for a compute capability such as 90. */
  byte[] compile(int capability) {
    Map<String, String> files = KernelSources.read();
    String main = Objects.requireNonNull(files.remove(KernelSources.MAIN));
    var program = new PointerByReference();
    check(
        calls.nvrtcCreateProgram(
            program,
            main,
            KernelSources.MAIN,
            files.size(),
            files.values().toArray(String[]::new),
            files.keySet().toArray(String[]::new)),
        "");
    try {
      // Contracting multiplications and additions would make the low bits depend on the compiler.
      String[] options = {"--gpu-architecture=sm_" + capability, "--std=c++17", "--fmad=false"};
      int compiled = calls.nvrtcCompileProgram(program.getValue(), options.length, options);
      check(compiled, compiled == 0 ? "" : log(program.getValue()));
      var bytes = new LongByReference();
      check(calls.nvrtcGetCUBINSize(program.getValue(), bytes), "");
      byte[] code = new byte[Math.toIntExact(bytes.getValue())];
      check(calls.nvrtcGetCUBIN(program.getValue(), code), "");
      return code;
    } finally {
      calls.nvrtcDestroyProgram(program);
    }
  }

  private String log(Pointer program) {
    var bytes = new LongByReference();
    check(calls.nvrtcGetProgramLogSize(program, bytes), "");
    byte[] log = new byte[Math.toIntExact(bytes.getValue())];
    check(calls.nvrtcGetProgramLog(program, log), "");
    return Native.toString(log);
  }

  private void check(int result, String log) {
    if (result != 0) {
      throw new IllegalArgumentException(
          "NVRTC can't compile the kernels for this card: %s %s"
              .formatted(calls.nvrtcGetErrorString(result), log));
    }
  }
}
