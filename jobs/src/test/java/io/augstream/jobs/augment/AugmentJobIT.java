package io.augstream.jobs.augment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.augstream.Augmenter;
import io.augstream.batch.BatchWriter;
import io.augstream.benchmarks.input.Scenes;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.jobs.TestKafka;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.metrics.MetricsServer;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.flink.Delivery;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.tensor.DocumentWriter;
import io.augstream.tensor.TensorDocument;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the job makes of each kind of record. One run of it serves all the tests. */
@Timeout(120)
@Tag("slow")
class AugmentJobIT {
  @RegisterExtension static final TestKafka KAFKA = new TestKafka();

  private static final byte[] JPEG = Scenes.jpeg(1, new Size(96, 64));
  private static final long TAKEN = 1_500_000_000_000L;
  private static final Pipeline CROP =
      Pipelines.parse("crop", "steps: [random_resized_crop: {size: 16}, color_jitter: {hue: 0.4}]");
  private static final Pipeline LARGE =
      Pipelines.parse("large", "steps: [resize: {size: [640, 640]}]");

  private static Topic from;
  private static List<Message> delivered;
  private static Map<String, String> reasons;
  private static String scrape;

  @BeforeAll
  @Timeout(120)
  static void runTheJob() throws Exception {
    from = KAFKA.newTopic(1);
    List<Message> records = new ArrayList<>();
    records.add(record(null, JPEG));
    records.add(record("null value", null));
    records.add(record("text", "neither tar nor image".getBytes(UTF_8)));
    records.add(record("stranger", JPEG).withHeader("pipeline", "no-such"));
    records.add(record("large", JPEG).withHeader("pipeline", "large"));
    records.add(
        record("seeded", JPEG)
            .withHeader("seed", "9")
            .withHeader("epoch", "4")
            .withHeader("mine", "kept"));
    for (int frame = 0; frame < 5; frame++) {
      records.add(
          new Message(
              from.name(),
              0,
              0,
              TAKEN + frame,
              "camera".getBytes(UTF_8),
              JPEG,
              new String[0],
              new byte[0][]));
    }
    byte[] cut = Arrays.copyOf(JPEG, JPEG.length / 2);
    records.add(
        record(
            null,
            BatchWriter.write(List.of(sample("a", JPEG), sample("cut", cut), sample("b", JPEG)))));
    KAFKA.send(from, records);

    String to = TestKafka.freshName();
    try (var metrics = MetricsServer.start(MetricsServer.LOOPBACK, 0)) {
      run(from, to, List.of(NamedPipeline.of("scraped", CROP), NamedPipeline.of("large", LARGE)));
      scrape =
          HttpClient.newHttpClient()
              .send(
                  HttpRequest.newBuilder(metrics.uri()).build(),
                  HttpResponse.BodyHandlers.ofString())
              .body();
    }
    delivered = KAFKA.read(to);
    reasons = reasons(to);
  }

  @Test
  void recordWithNoKeyIsNamedByItsPlace() {
    assertThat(only("0-0").header("source-offset")).contains("0");
  }

  @Test
  void eachBadSampleIsRejectedAlone() {
    assertThat(reasons).containsOnlyKeys("null value", "text", "stranger", "cut");
    assertThat(reasons.get("null value")).contains("no value");
    assertThat(reasons.get("stranger")).contains("'no-such'", "scraped, large");
    assertThat(only("a").header("position")).contains("0");
    assertThat(only("b").header("position")).contains("2");
  }

  @Test
  void framesUnderOneKeyKeepTheirTimestampsAndGetTheirOwnDraws() {
    List<Message> frames = keyed("camera");

    assertThat(frames)
        .extracting(frame -> frame.timestamp() - TAKEN)
        .containsExactly(0L, 1L, 2L, 3L, 4L);
    assertThat(frames).extracting(frame -> document(frame).tensor("image")).doesNotHaveDuplicates();
  }

  @Test
  void headersChooseTheDrawsAndArePassedOn() {
    try (var augmenter = Augmenter.of(CROP)) {
      var expected = (Outcome.Augmented) augmenter.replay(List.of(sample("seeded", JPEG)), 0, 9, 4);

      assertThat(only("seeded").value())
          .isEqualTo(new DocumentWriter(CROP, Limits.DEFAULT).write(expected, 4));
      assertThat(only("seeded").header("mine")).contains("kept");
    }
  }

  @Test
  void outputOverAMegabyteIsDeliveredOnOurOwnTopics() {
    assertThat(document(only("large")).tensor("image").shape()).containsExactly(3, 640, 640);
  }

  @Test
  void outputOverAStockTopicsLimitIsRejectedWithBothSizesAndTheSetting() throws IOException {
    String stock = TestKafka.freshName();
    KAFKA.topics().create(stock, 1, Map.of());

    run(from, stock, List.of(NamedPipeline.of("crop", CROP), NamedPipeline.of("large", LARGE)));

    assertThat(reasons(stock).get("large"))
        .containsPattern("12\\d{5} bytes")
        .contains("1048588", "max.message.bytes");
    assertThat(KAFKA.keys(stock)).hasSize(delivered.size() - 1);
  }

  @Test
  void prometheusSeesCountersAndHistograms() {
    String labels = "{pipeline=\"scraped\",engine=\"fused\",";
    long bytes =
        delivered.stream().mapToLong(output -> output.value().length).sum()
            - only("large").value().length;

    assertThat(scrape.lines())
        .contains(
            "augstream_images_in_total" + labels + "} 13.0",
            "augstream_images_total" + labels + "} 9.0",
            "augstream_bytes_out_total" + labels + "} " + (double) bytes,
            "augstream_images_rejected_total" + labels + "reason=\"bad_record\",} 3.0",
            "augstream_images_rejected_total" + labels + "reason=\"cut_short\",} 1.0",
            "# TYPE augstream_stage_seconds histogram",
            "augstream_stage_seconds_bucket" + labels + "stage=\"decode\",le=\"+Inf\",} 9.0",
            // The camera's five frames are years old.
            "augstream_latency_seconds_bucket" + labels + "le=\"1800.0\",} 4.0",
            "augstream_latency_seconds_count" + labels + "} 9.0");
    assertThat(scrape).doesNotContain("no-such");
  }

  private static void run(Topic input, String to, List<NamedPipeline> pipelines)
      throws IOException {
    AugmentJob job = TestJobs.job(KAFKA, to, pipelines, Delivery.AT_LEAST_ONCE);
    try (var flink = job.start(KAFKA.topics(), new JobSettings(to, input, 1, true), null)) {
      assertThat(flink.await(() -> false)).isTrue();
    }
  }

  private static Map<String, String> reasons(String to) throws IOException {
    Map<String, String> byId = new HashMap<>();
    for (Message rejection : KAFKA.read(to + ".rejected")) {
      JsonNode json = new ObjectMapper().readTree(rejection.value());
      assertThat(byId.put(json.get("id").asText(), json.get("reason").asText())).isNull();
    }
    return byId;
  }

  private static Message record(String key, byte[] value) {
    return Message.of(from.name(), key, value);
  }

  private static Sample sample(String id, byte[] file) {
    return Sample.of(id, EncodedImage.of(file));
  }

  private static List<Message> keyed(String key) {
    return delivered.stream().filter(output -> output.keyText().orElseThrow().equals(key)).toList();
  }

  private static Message only(String key) {
    assertThat(keyed(key)).hasSize(1);
    return keyed(key).get(0);
  }

  private static TensorDocument document(Message output) {
    return TensorDocument.read(Bytes.of(output.value()));
  }
}
