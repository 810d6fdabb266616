package io.augstream.drills.rig;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What the drills run.
 *
 * @param flinkClassPath Flink's own jars, and none of ours
 * @param work takes every process's files and log
 */
public record Build(Path checkout, String flinkClassPath, Path work) {
  /** What Flink's stock configuration opens, as far as these jobs need it. */
  static final String OPENS = "--add-opens=java.base/java.util=ALL-UNNAMED";

  /** Starts one of the {@code augstream} commands. */
  public JvmProcess command(String name, List<String> arguments) throws IOException {
    List<String> words = new ArrayList<>(List.of(workerOptions(), OPENS, "-Xmx1g", "-cp"));
    words.addAll(List.of(System.getProperty("java.class.path"), "io.augstream.cli.Main"));
    words.addAll(arguments);
    return new JvmProcess(name, work, words, Map.of());
  }

  Path jobJar() {
    return checkout.resolve("job-jar/target/augstream-job.jar");
  }

  String workerOptions() {
    return "@" + checkout.resolve("job-jar/worker.options");
  }
}
