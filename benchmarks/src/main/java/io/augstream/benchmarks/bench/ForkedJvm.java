package io.augstream.benchmarks.bench;

import io.augstream.report.Reports;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Runs a {@link WorkerProcess} in a new JVM that has this one's flags and class path. */
final class ForkedJvm {
  private ForkedJvm() {}

  /**
   * Hands over each answer as it comes.
   *
   * @param log takes whatever else the process prints, such as the logs that a JVM flag asks for
   */
  static <T> void run(
      WorkerProcess.Duty duty,
      ForkInput input,
      Class<T> type,
      Consumer<T> answers,
      Consumer<String> log)
      throws IOException, InterruptedException {
    Path file = Files.createTempFile("augstream-bench", ".json");
    file.toFile().deleteOnExit();
    try {
      input.write(file);
      Process process = new ProcessBuilder(command(duty, file)).redirectErrorStream(true).start();
      try (BufferedReader lines = process.inputReader()) {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          int mark = line.indexOf(WorkerProcess.MARK);
          if (mark >= 0) {
            answers.accept(
                Reports.JSON.readValue(line.substring(mark + WorkerProcess.MARK.length()), type));
          } else if (!line.startsWith("WARNING: Using incubator modules")) {
            log.accept(line);
          }
        }
        if (process.waitFor() != 0) {
          throw new IOException("a benchmark process ended with status " + process.exitValue());
        }
      } finally {
        process.destroy();
      }
    } finally {
      Files.delete(file);
    }
  }

  private static List<String> command(WorkerProcess.Duty duty, Path input) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.add("--add-modules=jdk.incubator.vector");
    if (duty == WorkerProcess.Duty.TIME) {
      // A service has long since touched its heap. A short run would time the page faults.
      command.add("-XX:+AlwaysPreTouch");
    }
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), WorkerProcess.class.getName()));
    command.addAll(List.of(duty.name(), input.toString()));
    return command;
  }
}
