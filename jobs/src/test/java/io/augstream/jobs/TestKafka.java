package io.augstream.jobs;

import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.broker.EmbeddedBroker;
import io.augstream.kafka.client.TopicReader;
import io.augstream.kafka.client.TopicWriter;
import io.augstream.sample.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.flink.util.FileUtils;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A real broker for one test class, with short ways to fill and read its topics. */
public final class TestKafka implements BeforeAllCallback, AfterAllCallback {
  private Path data;
  private EmbeddedBroker broker;
  private Topics topics;

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    data = Files.createTempDirectory("augstream-test-");
    broker = EmbeddedBroker.start(0, data);
    topics = Topics.connect(broker.cluster());
  }

  @Override
  public void afterAll(ExtensionContext context) throws IOException {
    topics.close();
    broker.close();
    FileUtils.deleteDirectory(data.toFile());
  }

  public Topics topics() {
    return topics;
  }

  /** Stops the broker, and starts another on its port and data. */
  public void restart() throws IOException {
    broker.close();
    broker = EmbeddedBroker.start(broker.port(), data);
  }

  public static String freshName() {
    return "t" + UUID.randomUUID();
  }

  public Topic newTopic(int partitions) throws IOException {
    return topics.ensure(freshName(), partitions, Limits.DEFAULT, notice -> {});
  }

  public void send(Topic topic, List<Message> messages) throws IOException {
    try (var writer = new TopicWriter(topics, topic)) {
      for (Message message : messages) {
        writer.send(message);
      }
      writer.flush();
    }
  }

  /** All the committed records. */
  public List<Message> read(String topic) throws IOException {
    List<Message> messages = new ArrayList<>();
    try (var reader = TopicReader.toEnd(topics, topics.require(topic))) {
      reader.forEach(messages::add);
    }
    return messages;
  }

  public List<String> keys(String topic) throws IOException {
    return read(topic).stream().map(message -> message.keyText().orElseThrow()).toList();
  }
}
