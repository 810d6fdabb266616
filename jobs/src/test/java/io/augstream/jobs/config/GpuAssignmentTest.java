package io.augstream.jobs.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.TaskInfoImpl;
import org.apache.flink.api.common.externalresource.ExternalResourceInfo;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.functions.util.RuntimeUDFContext;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.junit.jupiter.api.Test;

class GpuAssignmentTest {
  private final GpuAssignment gpus = new GpuAssignment(List.of(3, 1));

  @Test
  void workersTakeTheListedGpusInTurn() {
    assertThat(IntStream.range(0, 3).map(index -> gpus.of(worker(index)))).containsExactly(3, 1, 3);
  }

  @Test
  void gpusThatFlinkGivesComeFirst() {
    assertThat(IntStream.range(0, 3).map(index -> gpus.of(worker(index, "10", "2"))))
        .containsExactly(2, 10, 2);
  }

  private static RuntimeContext worker(int index, String... given) {
    var task = new TaskInfoImpl("task", 4, index, 4, 0);
    return new RuntimeUDFContext(
        task,
        null,
        new ExecutionConfig(),
        Map.of(),
        Map.of(),
        UnregisteredMetricsGroup.createOperatorMetricGroup()) {
      @Override
      public Set<ExternalResourceInfo> getExternalResourceInfos(String name) {
        return Stream.of(given).map(Gpu::new).collect(Collectors.toSet());
      }
    };
  }

  private record Gpu(String index) implements ExternalResourceInfo {
    @Override
    public Optional<String> getProperty(String key) {
      return key.equals("index") ? Optional.of(index) : Optional.empty();
    }

    @Override
    public Collection<String> getKeys() {
      return List.of("index");
    }
  }
}
