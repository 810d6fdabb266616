package io.augstream.drills.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JobManager and a TaskManager, each in a process that has only Flink on its class path. */
public final class Flink implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String JAR = "augstream-job.jar";
  private static final int DIRECT_MIB_PER_SLOT = 160;

  private final Path folder;
  private final int restPort;
  private final JvmProcess jobManager;
  private final JvmProcess worker;

  /** The TaskManager's size, and its environment variables. */
  public record Slots(int slots, int heapMib, Map<String, String> environment) {
    public Slots(int slots, int heapMib) {
      this(slots, heapMib, Map.of());
    }
  }

  private Flink(
      Build build, Path folder, Slots size, String scheduler, String entry, List<String> arguments)
      throws IOException {
    this.folder = folder;
    restPort = Loopback.freePort();
    Files.writeString(folder.resolve("config.yaml"), configuration(size.slots, scheduler));
    jobManager =
        new JvmProcess(
            "jobmanager",
            folder,
            // It does little, so it is not worth compiling well.
            words(build, List.of("-Xmx512m", "-XX:TieredStopAtLevel=1"), entry, arguments),
            Map.of());
    List<String> options =
        List.of(
            build.workerOptions(),
            "-Xms" + size.heapMib + "m",
            "-Xmx" + size.heapMib + "m",
            "-XX:MaxDirectMemorySize=" + (192 + DIRECT_MIB_PER_SLOT * size.slots) + "m",
            "-XX:MaxMetaspaceSize=256m",
            // So that all resident memory beyond the heap's size is native.
            "-XX:+AlwaysPreTouch",
            // The JDK's caches hold classes softly, which would pass for a leak.
            "-XX:SoftRefLRUPolicyMSPerMB=0",
            "-Dorg.bytedeco.javacpp.cachedir=" + build.work().resolve("tmp/javacpp"));
    String runner = "org.apache.flink.runtime.taskexecutor.TaskManagerRunner";
    worker =
        new JvmProcess(
            "worker", folder, words(build, options, runner, List.of()), size.environment);
  }

  /** A cluster that outlives the jobs that are submitted to it. */
  public static Flink session(Build build, String name, Slots worker) throws IOException {
    Path folder = build.work().resolve(name);
    Path uploads = Files.createDirectories(folder.resolve("tmp/flink-web-upload"));
    Files.copy(build.jobJar(), uploads.resolve(JAR));
    String entry = "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint";
    return new Flink(build, folder, worker, "default", entry, List.of());
  }

  /** A cluster for one job, which it finds in {@code usrlib}, as in a container. */
  public static Flink application(Build build, String name, Slots worker, List<String> arguments)
      throws IOException {
    Path folder = build.work().resolve(name);
    Files.copy(build.jobJar(), Files.createDirectories(folder.resolve("usrlib")).resolve(JAR));
    String entry = "org.apache.flink.container.entrypoint.StandaloneApplicationClusterEntryPoint";
    return new Flink(build, folder, worker, "adaptive", entry, arguments);
  }

  public JvmProcess worker() {
    return worker;
  }

  /**
   * Has the JobManager run the jar's main method.
   *
   * @param savepoint null to start afresh
   */
  public FlinkJob submit(List<String> arguments, @Nullable String savepoint) throws Exception {
    Wait.until("the worker has joined", () -> get("/overview").path("slots-total").asInt() > 0);
    Map<String, Object> request = new HashMap<>(Map.of("programArgsList", arguments));
    if (savepoint != null) {
      request.put("savepointPath", savepoint);
    }
    return new FlinkJob(
        this, call("POST", "/jars/" + JAR + "/run", request).path("jobid").asText());
  }

  /** An application's. */
  public FlinkJob onlyJob() throws Exception {
    Wait.until("the job exists", () -> !get("/jobs").path("jobs").isEmpty());
    return new FlinkJob(this, get("/jobs").at("/jobs/0/id").asText());
  }

  String savepoints() {
    return "file://" + folder.resolve("tmp/savepoints");
  }

  JsonNode get(String path) throws IOException, InterruptedException {
    return JSON.readTree(Loopback.call(restPort, "GET", path, ""));
  }

  JsonNode call(String method, String path, Object body) throws IOException, InterruptedException {
    return JSON.readTree(Loopback.call(restPort, method, path, JSON.writeValueAsString(body)));
  }

  private static List<String> words(
      Build build, List<String> options, String mainClass, List<String> arguments) {
    List<String> words = new ArrayList<>(options);
    words.addAll(
        List.of(
            Build.OPENS,
            "-Dlog4j2.level=INFO",
            "-Dorg.slf4j.simpleLogger.showDateTime=true",
            "-cp",
            build.flinkClassPath()));
    words.addAll(List.of(mainClass, "--configDir", "."));
    words.addAll(arguments);
    return words;
  }

  /** Flink's scripts would derive the worker's memory sizes, which here only have to be present. */
  private String configuration(int slots, String scheduler) throws IOException {
    return """
        jobmanager.rpc.address: 127.0.0.1
        jobmanager.bind-host: 127.0.0.1
        jobmanager.rpc.port: %d
        jobmanager.scheduler: %s
        jobmanager.adaptive-scheduler.executing.cooldown-after-rescaling: 0s
        rest.address: 127.0.0.1
        rest.bind-address: 127.0.0.1
        rest.port: %d
        web.upload.dir: tmp
        web.refresh-interval: 100
        heartbeat.interval: 2s
        taskmanager.host: 127.0.0.1
        taskmanager.bind-host: 127.0.0.1
        taskmanager.numberOfTaskSlots: %d
        taskmanager.cpu.cores: 2
        taskmanager.memory:
          task: {heap.size: 512m, off-heap.size: 512m}
          framework: {heap.size: 128m, off-heap.size: 128m}
          managed.size: 0
          network: {min: 64m, max: 64m}
          jvm-metaspace.size: 256m
          jvm-overhead: {min: 512m, max: 512m}
        """
        .formatted(Loopback.freePort(), scheduler, restPort, slots);
  }

  @Override
  public void close() {
    worker.close();
    jobManager.close();
  }
}
