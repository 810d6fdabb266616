package io.augstream.cuda.device;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.sun.jna.Library;
import com.sun.jna.Native;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Stand-ins for NVIDIA's driver and NVRTC that run the kernels' source on the host. The product and
 * JCuda call them as they would the real ones.
 */
public interface Shim extends Library {
  int ILLEGAL_ADDRESS = 700;

  /** Makes every later call fail with this error; 0 mends the context. */
  void shimPoison(int error);

  void shimCapacity(long bytes);

  long shimHeld();

  long shimLaunches();

  int shimJobBytes(String kernel);

  /** Builds both libraries unless they are up to date, and returns their folder. */
  static Path build() {
    try {
      Path shim = folderOf(Shim.class, "shim.h");
      Path kernels = folderOf(KernelSources.class, KernelSources.MAIN);
      int version = KernelSources.read().hashCode();
      for (String file :
          List.of("host.h", "shim.h", "shim_driver.cpp", "shim_kernels.cpp", "shim_nvrtc.cpp")) {
        version = 31 * version + Files.readString(shim.resolve(file)).hashCode();
      }
      Path built = Files.createDirectories(Path.of("../target/shim").toAbsolutePath().normalize());
      Path stamp = built.resolve("version");
      if (!Files.exists(stamp) || !Files.readString(stamp).equals("" + version)) {
        // These flags have each access call a function, which the shim's driver defines.
        compile(
            built,
            "-c",
            "-O1",
            "-ffp-contract=off",
            "-fno-strict-aliasing",
            "-fsanitize=kernel-address,alignment,shift-exponent",
            "-fsanitize=signed-integer-overflow,integer-divide-by-zero,float-cast-overflow",
            "--param=asan-instrumentation-with-call-threshold=0",
            "--param=asan-stack=0",
            "--param=asan-globals=0",
            "-I" + kernels,
            shim.resolve("shim_kernels.cpp").toString());
        compile(
            built,
            "-shared",
            "-O1",
            "-fno-semantic-interposition",
            "-Wl,-Bsymbolic,-soname,libcuda.so.1",
            "-o",
            "libcuda.so.1",
            shim.resolve("shim_driver.cpp").toString(),
            "shim_kernels.o");
        compile(
            built,
            "-shared",
            "-Wl,-soname,libnvrtc.so.13",
            "-o",
            "libnvrtc.so.13",
            shim.resolve("shim_nvrtc.cpp").toString());
        Files.writeString(stamp, "" + version);
      }
      return built;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException | URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Once a library is loaded, the system finds it by its name alone. */
  static Shim load() {
    Path built = build();
    System.load(built.resolve("libcuda.so.1").toString());
    System.load(built.resolve("libnvrtc.so.13").toString());
    return Native.load("libcuda.so.1", Shim.class);
  }

  private static Path folderOf(Class<?> neighbor, String file) throws URISyntaxException {
    return Path.of(neighbor.getResource(file).toURI()).getParent();
  }

  private static void compile(Path folder, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("g++", "-std=c++17", "-fPIC"));
    command.addAll(List.of(arguments));
    Process compiler;
    try {
      compiler =
          new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    } catch (IOException missing) {
      compiler = abort("g++ is not installed, so the kernels can't run on the host");
    }
    String said = new String(compiler.getInputStream().readAllBytes(), UTF_8);
    assertThat(compiler.waitFor()).as(said).isZero();
  }
}
