package io.augstream.drills;

import io.augstream.drills.rig.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.FailableConsumer;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The program behind {@code drills/run}. */
@Command(name = "drills/run", description = "Runs drills on a real cluster of separate processes.")
public final class Drills implements Callable<Integer> {

  @Parameters(
      paramLabel = "DRILL",
      description =
          "By default the short ones. `list` names them all, and `all` runs all but soak.")
  private List<String> names = List.of();

  @Option(
      names = "--images",
      paramLabel = "DIR",
      description = "A few hundred images, in place of generated ones.")
  private @Nullable Path images;

  @Option(
      names = "--flink-lib",
      paramLabel = "DIR",
      description = "The lib folder of a Flink distribution, in place of Flink's jars from Maven.")
  private @Nullable Path flinkLib;

  @Option(names = "--minutes", description = "The soak's length (default: ${DEFAULT-VALUE}).")
  private double minutes = 20;

  @Option(names = "--checkout", required = true, hidden = true)
  private Path checkout;

  @SuppressWarnings("UnusedVariable") // picocli reads it.
  @Option(names = "--help", usageHelp = true, description = "Show this.")
  private boolean help;

  public static void main(String[] args) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly)));
    System.exit(new CommandLine(new Drills()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Map<String, FailableConsumer<Testbed, Exception>> scripts = new LinkedHashMap<>();
    scripts.put("kill-worker", FaultDrills::killWorker);
    scripts.put("kill-broker", FaultDrills::killBroker);
    scripts.put("rescale", ChangeDrills::rescale);
    scripts.put("change-pipeline", ChangeDrills::changePipeline);
    scripts.put("bad-records", LoadDrills::badRecords);
    scripts.put("stale-frames", LoadDrills::staleFrames);
    scripts.put("resubmit", ChangeDrills::resubmit);
    scripts.put("kill-run", FaultDrills::killRun);
    List<String> brief = List.copyOf(scripts.keySet());
    scripts.put("stall-output", LoadDrills::stallOutput);
    scripts.put("ab", ChangeDrills::compare);
    scripts.put("application", ChangeDrills::application);
    scripts.put("freeze-broker", FaultDrills::freezeBroker);
    scripts.put("poison-card", FaultDrills::poisonGpu);
    scripts.put("flood", LoadDrills::flood);
    List<String> all = List.copyOf(scripts.keySet());
    scripts.put("soak", testbed -> Soak.run(testbed, Duration.ofSeconds(Math.round(60 * minutes))));

    List<String> chosen = names.isEmpty() ? brief : names.equals(List.of("all")) ? all : names;
    if (!scripts.keySet().containsAll(chosen)) {
      System.out.println("the drills are " + String.join(", ", scripts.keySet()));
      return names.equals(List.of("list")) ? 0 : 2;
    }
    scripts.keySet().retainAll(chosen);
    return run(scripts) ? 0 : 1;
  }

  private boolean run(Map<String, FailableConsumer<Testbed, Exception>> scripts) throws Exception {
    Path work = checkout.resolve("drills/target/work");
    FileUtils.deleteDirectory(work.toFile());
    String flink =
        flinkLib == null
            ? Files.readString(checkout.resolve("drills/flink/target/classpath"))
            : flinkLib.toAbsolutePath() + "/*";
    List<String> failed = new ArrayList<>();
    try (var testbed = new Testbed(new Build(checkout, flink, work), images)) {
      for (var script : scripts.entrySet()) {
        System.out.println(script.getKey());
        long start = System.nanoTime();
        try {
          script.getValue().accept(testbed);
          System.out.println(
              "  passed in " + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s");
        } catch (Exception | AssertionError failure) {
          System.out.println("  FAILED: " + failure);
          failed.add(script.getKey());
          testbed.endSession();
        }
      }
    } finally {
      keepOnlyLogs(work);
    }
    System.out.println(
        failed.isEmpty()
            ? "all passed"
            : "failed: " + String.join(", ", failed) + "; logs are in " + work);
    return failed.isEmpty();
  }

  private static void keepOnlyLogs(Path work) throws IOException {
    try (var found =
        Files.find(
            work, 2, (path, kind) -> Stream.of("tmp", "data", "usrlib").anyMatch(path::endsWith))) {
      for (Path folder : found.toList()) {
        FileUtils.deleteDirectory(folder.toFile());
      }
    }
  }
}
