package io.augstream.cuda.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.augstream.Engines;
import io.augstream.codec.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case needs a process of its own, since a loaded library stays. */
class MissingPartsTest {
  @ParameterizedTest
  @CsvSource({
    "'', 0, 0, libcuda.so.1 was not found",
    "libcuda.so.1, '', 0, but no card",
    "libcuda.so.1, 0, 0, libnvrtc.so.13 was not found",
    "libcuda.so.1 libnvrtc.so.13, 0, 2, there is no card 2: CUDA sees 2",
    "libcuda.so.1 libnvrtc.so.13, 0, 1, opened"
  })
  void theMessageSaysWhatIsMissing(
      String libraries, String visible, String gpu, String message, @TempDir Path folder)
      throws IOException, InterruptedException {
    TestGpu.shim();
    assumeFalse(
        message.contains("nvrtc") && isOnTheSystem("libnvrtc"), "NVRTC can't be hidden here");
    for (String library : libraries.isEmpty() ? new String[0] : libraries.split(" ", -1)) {
      Files.copy(Shim.build().resolve(library), folder.resolve(library));
    }
    Map<String, String> environment =
        Map.of(
            "LD_LIBRARY_PATH",
            folder.toString(),
            "CUDA_HOME",
            folder.toString(),
            "CUDA_VISIBLE_DEVICES",
            visible);
    ChildJvm child = ChildJvm.run(folder, Opener.class.getName(), List.of(gpu), environment);
    assertThat(child.output()).contains(message);
    assertThat(child.status()).isZero();
  }

  private static boolean isOnTheSystem(String library) throws IOException {
    Path cache = Path.of("/etc/ld.so.cache");
    return Files.exists(cache)
        && Files.readString(cache, java.nio.charset.StandardCharsets.ISO_8859_1).contains(library);
  }

  static final class Opener {
    private Opener() {}

    public static void main(String[] args) {
      try {
        Engines.create("cuda", Integer.parseInt(args[0])).close();
        System.out.println("opened");
      } catch (IllegalArgumentException missing) {
        System.out.println(missing.getMessage());
      }
    }
  }
}
