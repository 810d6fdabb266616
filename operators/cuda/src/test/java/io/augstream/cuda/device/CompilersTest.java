package io.augstream.cuda.device;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.augstream.codec.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** NVIDIA's compilers need no GPU. */
@Tag("slow")
class CompilersTest {
  /** The oldest GPU that CUDA 13 supports, and an H100. */
  @ParameterizedTest
  @ValueSource(strings = {"75", "90"})
  void nvrtcCompilesTheKernels(String capability, @TempDir Path folder)
      throws IOException, InterruptedException {
    // Apart from the shim, whose driver NVRTC would call.
    ChildJvm child = ChildJvm.run(folder, Compiler.class.getName(), List.of(capability));
    assumeFalse(child.output().contains("was not found"), "NVRTC is not installed");
    assertThat(child.status()).as(child.output()).isZero();
    assertThat(child.output()).contains("ELF");
  }

  @Test
  void nvccCompilesThemWithNoWarningAndNoSpill(@TempDir Path folder)
      throws IOException, InterruptedException {
    for (var file : KernelSources.read().entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    Process nvcc;
    try {
      nvcc =
          new ProcessBuilder(
                  "nvcc",
                  "--cubin",
                  "-arch=sm_90",
                  "--fmad=false",
                  "-Werror=all-warnings",
                  "-Xptxas=-v",
                  KernelSources.MAIN)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
    } catch (IOException missing) {
      nvcc = abort("nvcc is not installed");
    }
    String said = new String(nvcc.getInputStream().readAllBytes(), UTF_8);
    assertThat(nvcc.waitFor()).as(said).isZero();
    assertThat(said.lines().filter(line -> line.contains("spill")))
        .isNotEmpty()
        .allMatch(line -> line.contains(" 0 bytes spill stores"));
  }

  static final class Compiler {
    private Compiler() {}

    public static void main(String[] args) {
      byte[] code = Nvrtc.find(13).compile(Integer.parseInt(args[0]));
      System.out.println(new String(code, 1, 3, UTF_8));
    }
  }
}
