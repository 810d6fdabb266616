package io.augstream.jobs.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.augstream.batch.BatchWriter;
import io.augstream.benchmarks.input.Scenes;
import io.augstream.engine.UsedGpu;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.jobs.TestKafka;
import io.augstream.jobs.ab.AbJob;
import io.augstream.jobs.ab.ArmSpec;
import io.augstream.jobs.augment.AugmentJob;
import io.augstream.jobs.augment.NamedPipeline;
import io.augstream.jobs.config.GpuAssignment;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.local.LocalJob;
import io.augstream.jobs.worker.WorkerSettings;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.flink.Delivery;
import io.augstream.kafka.protocol.OutputTopics;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.util.IOUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A real Prometheus scrapes both jobs and the trainer's exporter, and runs all that we ask of it.
 */
@Timeout(120)
@Tag("slow")
class DashboardsIT {
  @RegisterExtension static final TestKafka KAFKA = new TestKafka();

  private static final Path DASHBOARDS = Path.of("../dashboards");

  /** The module alone, because its package needs PyTorch. */
  private static final String TRAINER =
      """
      import sys
      sys.path.append("../clients/python/src/augstream")
      import metrics
      metrics.Meter("images", None, 0)
      print(metrics.serve_metrics(0).server_port, flush=True)
      sys.stdin.read()
      """;

  private static final Deque<AutoCloseable> RUNNING = new ArrayDeque<>();
  private static Prometheus prometheus;
  private static QueryCheck check;

  @BeforeAll
  @Timeout(180)
  static void scrape(@TempDir Path folder) throws Exception {
    assumeTrue(isInstalled("prometheus") && isInstalled("python3"), "needs prometheus and python3");
    startJobs();
    UsedGpu.enter(7, 4096, 2_500_000_000L);
    Process trainer =
        new ProcessBuilder("python3", "-B", "-c", TRAINER).redirectErrorStream(true).start();
    RUNNING.push(trainer::destroy);
    int trainerPort = Integer.parseInt(trainer.inputReader(UTF_8).readLine());
    int jobPort = running(MetricsServer.start(MetricsServer.LOOPBACK, 0)).uri().getPort();
    prometheus =
        running(
            new Prometheus(
                folder, DASHBOARDS.resolve("alerts.yaml"), List.of(jobPort, trainerPort)));
    // Both jobs are done, and a rate has the two samples that it needs.
    prometheus.await("count(augstream_lag_records{group=~'.*dashboards.*'} offset 1s == 0) == 2");
    prometheus.await("rate(augstream_loader_images_total[1m])");
    check = new QueryCheck(prometheus);
  }

  private static void startJobs() throws IOException {
    Pipeline pipeline = Pipelines.parse("dashboards", "steps: [random_resized_crop: {size: 32}]");
    Topic from = KAFKA.newTopic(1);
    byte[] batch =
        BatchWriter.write(
            IntStream.range(0, 8)
                .mapToObj(
                    i -> Sample.of("s" + i, EncodedImage.of(Scenes.jpeg(i, new Size(96, 64)))))
                .toList());
    KAFKA.send(
        from,
        Stream.of(batch, new byte[9], batch)
            .map(value -> Message.of(from.name(), null, value))
            .toList());

    Limits limits = Limits.DEFAULT;
    OutputTopics outputs = OutputTopics.ensure(KAFKA.topics(), "dashboards", limits, notice -> {});
    var service =
        new AugmentJob(
            List.of(NamedPipeline.of("dashboards", pipeline)),
            new WorkerSettings("fused", Limits.DEFAULT, 1),
            outputs,
            Delivery.AT_LEAST_ONCE,
            GpuAssignment.FIRST);
    String group = AugmentJob.name(from.name(), "dashboards");
    running(service.start(KAFKA.topics(), new JobSettings(group, from, 1, false), null));

    var comparison =
        new AbJob(
            ArmSpec.of(pipeline, "native"),
            ArmSpec.of(pipeline, "fused"),
            limits,
            Duration.ZERO,
            GpuAssignment.FIRST);
    var settings = new JobSettings("dashboards-ab", from, 1, false);
    running(LocalJob.start(KAFKA.topics(), settings, null, comparison::attach));
  }

  @AfterAll
  static void stop() throws Exception {
    IOUtils.closeAll(RUNNING);
  }

  static List<Path> dashboards() throws IOException {
    try (var files = Files.list(DASHBOARDS.resolve("grafana"))) {
      return files.toList();
    }
  }

  @ParameterizedTest
  @MethodSource("dashboards")
  void everyPanelAndVariableHasData(Path file) throws Exception {
    JsonNode dashboard = new ObjectMapper().readTree(file.toFile());
    List<String> faults = new ArrayList<>();
    List<JsonNode> targets = dashboard.findParents("expr");
    for (JsonNode target : targets) {
      faults.addAll(check.panel(target.get("expr").asText(), target.path("legendFormat").asText()));
    }
    for (JsonNode variable : dashboard.at("/templating/list")) {
      if (variable.get("type").asText().equals("query")) {
        String query =
            variable
                .get("query")
                .asText()
                .replaceAll("label_values\\((.*), (\\w+)\\)", "count by ($2) ($1)");
        faults.addAll(check.panel(query, ""));
      }
    }
    assertThat(targets).isNotEmpty();
    assertThat(faults).isEmpty();
  }

  @Test
  void everyAlertReadsWhatWeExportAndSaysWhatToDo() throws Exception {
    JsonNode rules = prometheus.get("rules").at("/data/groups/0/rules");
    List<String> faults = new ArrayList<>();
    for (JsonNode rule : rules) {
      faults.addAll(
          check.rule(rule.get("query").asText(), rule.at("/annotations/summary").asText()));
      assertThat(rule.at("/annotations/action").asText())
          .as(rule.get("name").asText())
          .isNotBlank();
    }
    assertThat(rules).isNotEmpty();
    assertThat(faults).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      sum(rate(augstream_images_total[1m])                       | le     | invalid
      rate(augstream_images_total)                               | le     | invalid
      augstream_images_total or augstream_imgaes_total           | job    | nothing exports augstream_imgaes_total
      augstream_images_total unless rate(jvm_nothing[1m:5s]) > 0 | job    | nothing exports jvm_nothing
      augstream_audits_total{result="failed"}                    | job    | nothing exports augstream_audits_total{
      sum by (job, stages) (augstream_stage_seconds_sum)         | job    | no label stages
      sum by (job) (augstream_decodes_total)                     | route  | no label route
      augstream_images_total / augstream_decodes_total           | job    | no data
      """)
  void aSpoiltQueryIsCaught(String query, String legend, String fault) throws Exception {
    assertThat(check.panel(query, "{{" + legend + "}}"))
        .singleElement()
        .asString()
        .startsWith(fault);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      augstream_images_total{pipeline="dashboards"}                  | 16
      sum(augstream_images_rejected_total{pipeline="dashboards"})    | 1
      augstream_audits_total{pipeline="dashboards", result="pass"}   | 16
      augstream_records_total{group="dashboards-ab"}                 | 3
      augstream_gpu_memory_bytes{gpu="7"}                            | 4096
      augstream_gpu_wait_seconds_total{gpu="7"}                      | 2.5
      """)
  void prometheusHoldsWhatHappened(String query, String value) throws Exception {
    assertThat(prometheus.query(query).at("/data/result/0/value/1").asText()).isEqualTo(value);
  }

  private static <T extends AutoCloseable> T running(T started) {
    RUNNING.push(started);
    return started;
  }

  private static boolean isInstalled(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
  }
}
