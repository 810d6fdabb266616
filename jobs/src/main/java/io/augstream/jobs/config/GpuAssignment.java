package io.augstream.jobs.config;

import java.io.Serializable;
import java.util.List;
import org.apache.flink.api.common.functions.RuntimeContext;

/**
 * Which GPU each worker takes.
 *
 * @param listed by the user, for a process to which Flink has given none
 */
public record GpuAssignment(List<Integer> listed) implements Serializable {
  public static final GpuAssignment FIRST = new GpuAssignment(List.of(0));

  /** The name under which a cluster's {@code external-resources} must list them. */
  private static final String RESOURCE = "gpu";

  public GpuAssignment {
    listed = List.copyOf(listed);
  }

  /** Workers take the GPUs in turn. */
  public int of(RuntimeContext worker) {
    List<Integer> given =
        worker.getExternalResourceInfos(RESOURCE).stream()
            .flatMap(gpu -> gpu.getProperty("index").stream())
            .map(index -> Integer.valueOf(index.strip()))
            .sorted()
            .toList();
    List<Integer> gpus = given.isEmpty() ? listed : given;
    return gpus.get(worker.getTaskInfo().getIndexOfThisSubtask() % gpus.size());
  }
}
