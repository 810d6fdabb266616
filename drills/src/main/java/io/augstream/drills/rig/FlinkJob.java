package io.augstream.drills.rig;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Map;

/** A job on a {@link Flink} cluster. */
public final class FlinkJob {
  private final Flink flink;
  private final String path;

  FlinkJob(Flink flink, String id) {
    this.flink = flink;
    path = "/jobs/" + id;
  }

  /** How often it has failed, and been restarted. */
  public int failures() throws IOException, InterruptedException {
    return flink.get(path + "/exceptions").requiredAt("/exceptionHistory/entries").size();
  }

  /** Waits until it runs as one chain on this many slots. */
  public void awaitRunning(int parallelism) throws Exception {
    Wait.until(
        "the job runs at parallelism " + parallelism,
        () -> flink.get(path).at("/vertices/0/tasks/RUNNING").asInt() == parallelism);
  }

  /** Restarts its tasks in place at another parallelism, as an autoscaler does. */
  public void rescale(int parallelism) throws Exception {
    String chain = flink.get(path).at("/vertices/0/id").asText();
    var bounds = Map.of("lowerBound", 1, "upperBound", parallelism);
    flink.call(
        "PUT", path + "/resource-requirements", Map.of(chain, Map.of("parallelism", bounds)));
    awaitRunning(parallelism);
  }

  /** Stops it cleanly, and returns the savepoint's path. */
  public String stop() throws Exception {
    JsonNode asked =
        flink.call("POST", path + "/stop", Map.of("targetDirectory", flink.savepoints()));
    String progress = path + "/savepoints/" + asked.path("request-id").asText();
    Wait.until(
        "the savepoint is made",
        () ->
            flink.get(progress).has("operation")
                && !flink.get(progress).path("operation").isNull());
    JsonNode outcome = flink.get(progress).path("operation");
    if (!outcome.has("location")) {
      throw new AssertionError("the job did not stop: " + outcome.at("/failure-cause/stack-trace"));
    }
    return outcome.path("location").asText();
  }
}
