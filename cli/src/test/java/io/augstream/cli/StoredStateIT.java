package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.kafka.broker.EmbeddedBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A job goes on from the first release's state folders. Each holds its broker's data too, in which
 * epoch 0 of three samples has been answered and epoch 1 is waiting.
 */
@Timeout(300)
@Tag("slow")
class StoredStateIT extends FileCommandFixture {
  @ParameterizedTest
  @CsvSource({"stopped, false", "exactly-once, true", "killed, true"})
  void nothingIsRepeatedOrLost(String name, boolean exactlyOnce) throws IOException {
    Path state = unpack(name);

    String summary =
        succeed(
            "run",
            StoredData.pipeline("crop"),
            "--state=" + state,
            "--exactly-once=" + exactlyOnce,
            "--with-broker",
            "--bootstrap=127.0.0.1:0",
            "--parallelism=2",
            "--until-end");

    assertThat(summary).contains("wrote 3 images");
    Map<String, DocumentSummary> answers = new TreeMap<>();
    for (DocumentSummary answer : committedOutputs(state)) {
      assertThat(answers.put(answer.key(), answer)).as("a repeat of " + answer.key()).isNull();
    }
    var expected = StoredData.expected("images.out");
    expected.keySet().removeIf(key -> !key.contains("#"));
    assertThat(expected).hasSize(6);
    StoredData.assertHolds(answers, expected);
  }

  private Path unpack(String name) throws IOException {
    Path archive = StoredData.FOLDER.resolve("states/" + name + ".tar.gz");
    try (var tar = new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(archive)))) {
      new Expander().expand(tar, at("state"));
    }
    return at("state");
  }

  /** Read by a plain consumer, since {@code dump} would drop repeats. */
  private static List<DocumentSummary> committedOutputs(Path state) throws IOException {
    var partitions =
        List.of(new TopicPartition("images.out", 0), new TopicPartition("images.out", 1));
    List<DocumentSummary> outputs = new ArrayList<>();
    try (EmbeddedBroker broker = EmbeddedBroker.start(0, state);
        var consumer =
            new KafkaConsumer<>(
                Map.<String, Object>of(
                    "bootstrap.servers",
                    "127.0.0.1:" + broker.port(),
                    "isolation.level",
                    "read_committed"),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer())) {
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      while (partitions.stream().anyMatch(part -> consumer.position(part) < ends.get(part))) {
        for (var record : consumer.poll(Duration.ofMillis(100))) {
          outputs.add(DocumentSummary.of(record.value()));
        }
      }
    }
    return outputs;
  }
}
