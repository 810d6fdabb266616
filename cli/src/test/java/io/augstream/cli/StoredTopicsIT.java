package io.augstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.augstream.kafka.broker.EmbeddedBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The commands read the records that the first release wrote to its topics. */
@Timeout(300)
@Tag("slow")
class StoredTopicsIT extends FileCommandFixture {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir static Path data;
  private static EmbeddedBroker broker;
  private static String bootstrap;

  @BeforeAll
  static void fillTopics() throws Exception {
    broker = EmbeddedBroker.start(0, data);
    bootstrap = "127.0.0.1:" + broker.port();
    Map<String, Object> settings = Map.of("bootstrap.servers", bootstrap);
    try (Admin admin = Admin.create(settings);
        var producer =
            new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())) {
      for (String topic :
          List.of("images", "images.out", "images.out.rejected", "images.out.audit")) {
        List<JsonNode> records = records(topic);
        int last = records.get(records.size() - 1).get("partition").asInt();
        admin.createTopics(List.of(new NewTopic(topic, last + 1, (short) 1))).all().get();
        for (JsonNode stored : records) {
          var record =
              new ProducerRecord<>(
                  topic,
                  stored.get("partition").asInt(),
                  stored.get("key").textValue(),
                  stored.get("value").binaryValue());
          for (var header : stored.get("headers").properties()) {
            record.headers().add(header.getKey(), header.getValue().asText().getBytes(UTF_8));
          }
          producer.send(record).get();
        }
      }
    }
  }

  @AfterAll
  static void stop() {
    broker.close();
  }

  @Test
  void runAnswersItsBatchesAsItDid() throws IOException {
    succeed(
        "run",
        StoredData.pipeline("crop"),
        StoredData.pipeline("padded"),
        "--to=again",
        "--until-end",
        "--bootstrap",
        bootstrap);
    assertDumpsWhole("again");
  }

  @Test
  void dumpWritesItsDocumentsAndRejections() throws IOException {
    assertDumpsWhole("images.out");
  }

  @Test
  void replayRedoesItsAuditReport() {
    assertThat(succeed("replay", "images.out.audit", at("drawn"), "--bootstrap", bootstrap))
        .contains("dog/0.jpg, epoch 0, failed on", "fused agrees with native");
    assertThat(at("drawn/images.out.audit-0-0.png")).isNotEmptyFile();
  }

  private void assertDumpsWhole(String topic) throws IOException {
    succeed("dump", topic, at("out"), "--bootstrap", bootstrap);
    StoredData.assertHolds(DocumentSummary.under(at("out")), StoredData.expected("images.out"));
    assertThat(Files.readAllLines(at("out/rejected.jsonl")))
        .singleElement()
        .asString()
        .contains("b/cut.jpg", "cut_short");
  }

  private static List<JsonNode> records(String topic) throws IOException {
    Path file = StoredData.FOLDER.resolve("topics/" + topic + ".jsonl.gz");
    try (var lines = new GZIPInputStream(Files.newInputStream(file))) {
      return JSON.readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
    }
  }
}
