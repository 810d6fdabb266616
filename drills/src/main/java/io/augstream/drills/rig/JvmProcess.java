package io.augstream.drills.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A Java process that can be killed, measured, and started again just as before. */
public final class JvmProcess implements AutoCloseable {
  private static final Path TOOLS = Path.of(System.getProperty("java.home"), "bin");

  private final ProcessBuilder command;
  private final Path log;
  private Process process;

  /** Starts it in the folder, which also takes its log and its temporary files. */
  JvmProcess(String name, Path folder, List<String> arguments, Map<String, String> environment)
      throws IOException {
    log = folder.resolve(name + ".log");
    Path temporary = Files.createDirectories(folder.resolve("tmp"));
    command =
        new ProcessBuilder(TOOLS.resolve("java").toString(), "-Djava.io.tmpdir=" + temporary)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(log.toFile()));
    command.command().addAll(arguments);
    command.environment().putAll(environment);
    process = command.start();
  }

  /** As {@code kill -9}. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  public void startAgain() throws IOException {
    process = command.start();
  }

  /** Sends SIGTERM, and returns the exit status. */
  public int stop() throws Exception {
    process.destroy();
    Wait.until("the process of " + log + " ends", () -> !process.isAlive());
    return process.exitValue();
  }

  /** Freezes the whole process for a while, with its sockets open. */
  public void pause(Duration time) throws IOException, InterruptedException {
    run("sh", "-c", "kill -STOP " + process.pid());
    Thread.sleep(time.toMillis());
    run("sh", "-c", "kill -CONT " + process.pid());
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public Duration cpu() {
    return process.info().totalCpuDuration().orElseThrow();
  }

  public long residentMib() throws IOException {
    return status("VmRSS") / 1024;
  }

  public long peakResidentMib() throws IOException {
    return status("VmHWM") / 1024;
  }

  public long threads() throws IOException {
    return status("Threads");
  }

  public long descriptors() throws IOException {
    try (var open = Files.list(proc("fd"))) {
      return open.count();
    }
  }

  /** What a full collection leaves. */
  public long liveHeapMib() throws IOException, InterruptedException {
    return live("Total", 2) >> 20;
  }

  /** How many objects of a class a full collection leaves. */
  public long liveObjects(String className) throws IOException, InterruptedException {
    return live(className, 1);
  }

  private long live(String word, int column) throws IOException, InterruptedException {
    return run(TOOLS.resolve("jcmd").toString(), Long.toString(process.pid()), "GC.class_histogram")
        .lines()
        .map(line -> List.of(line.strip().split("\\s+")))
        .filter(row -> row.contains(word))
        .mapToLong(row -> Long.parseLong(row.get(column)))
        .sum();
  }

  private long status(String field) throws IOException {
    return Files.readAllLines(proc("status")).stream()
        .filter(line -> line.startsWith(field + ":"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .findFirst()
        .orElseThrow();
  }

  private Path proc(String name) {
    return Path.of("/proc", Long.toString(process.pid()), name);
  }

  private static String run(String... words) throws IOException, InterruptedException {
    Process tool = new ProcessBuilder(words).redirectErrorStream(true).start();
    String said = new String(tool.getInputStream().readAllBytes(), UTF_8);
    if (tool.waitFor() != 0) {
      throw new IOException(String.join(" ", words) + ": " + said);
    }
    return said;
  }

  @Override
  public void close() {
    kill();
  }
}
