package io.augstream.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs Jazzer on a class with a {@code fuzzerTestOneInput} method, in a JVM of its own so that its
 * instrumentation stays out of other tests. The run is short and seeded, unless the property {@code
 * fuzz.seconds} asks for a long one. What fails is left under {@code target/fuzz}.
 */
public final class Fuzzing {
  private static final int SHORT_RUNS = 1500;

  private Fuzzing() {}

  public static void findsNothing(Class<?> target, List<byte[]> seeds)
      throws IOException, InterruptedException {
    Path findings = Files.createDirectories(Path.of("target", "fuzz").toAbsolutePath());
    Path folder = Files.createTempDirectory(findings, target.getSimpleName());
    Path corpus = Files.createDirectory(folder.resolve("corpus"));
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(corpus.resolve("seed-" + i), seeds.get(i));
    }
    Integer seconds = Integer.getInteger("fuzz.seconds");
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--target_class=" + target.getName(),
                "--instrumentation_includes=io.augstream.codec.**",
                "--custom_hook_includes=io.augstream.codec.**",
                "-timeout=60",
                corpus.toString()));
    arguments.addAll(
        seconds == null
            ? List.of("-seed=1", "-runs=" + SHORT_RUNS)
            : List.of("-max_total_time=" + seconds));
    ChildJvm run = ChildJvm.run(folder, "com.code_intelligence.jazzer.Jazzer", arguments);
    String ending = run.output().substring(Math.max(0, run.output().length() - 4000));
    assertThat(run.status()).as("see %s%n%s", folder, ending).isZero();
    assertThat(ending).containsPattern("Done \\d+ runs");
  }
}
