package io.augstream.kafka;

import java.io.Serializable;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * How to reach a Kafka cluster, and the settings of every client that does.
 *
 * @param bootstrap HOST:PORT, or several with commas between
 */
public record Cluster(String bootstrap) implements Serializable {
  private static final int BATCH_BYTES = 1_000_000;
  private static final int BUFFER_BYTES = 32 << 20;
  private static final int FETCH_BYTES = 4 << 20;

  /** The settings that all clients share. */
  Properties client() {
    Properties settings = new Properties();
    settings.setProperty(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrap);
    // The kernel's own tuning: Kafka's 64 and 128 kB cost many system calls for each image.
    settings.setProperty(CommonClientConfigs.SEND_BUFFER_CONFIG, "-1");
    settings.setProperty(CommonClientConfigs.RECEIVE_BUFFER_CONFIG, "-1");
    settings.setProperty(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, "false");
    return settings;
  }

  /** For a consumer of bytes that sees only committed records. */
  Properties consumer() {
    Properties settings = client();
    String bytes = ByteArrayDeserializer.class.getName();
    settings.setProperty(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, bytes);
    settings.setProperty(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, bytes);
    settings.setProperty(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.setProperty(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    settings.setProperty(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
    // A larger record still arrives, alone in its fetch.
    settings.setProperty(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, Integer.toString(FETCH_BYTES));
    return settings;
  }

  /** For a producer of bytes that can send whatever these topics accept. */
  Properties producer(List<Topic> topics) {
    var limits = topics.stream().mapToInt(Topic::maxMessageBytes).summaryStatistics();
    Properties settings = client();
    String bytes = ByteArraySerializer.class.getName();
    settings.setProperty(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, bytes);
    settings.setProperty(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, bytes);
    settings.setProperty(ProducerConfig.LINGER_MS_CONFIG, "5");
    // A topic's limit applies to the producer's whole batch.
    settings.setProperty(
        ProducerConfig.BATCH_SIZE_CONFIG, Integer.toString(Math.min(BATCH_BYTES, limits.getMin())));
    settings.setProperty(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Integer.toString(limits.getMax()));
    settings.setProperty(
        ProducerConfig.BUFFER_MEMORY_CONFIG,
        Integer.toString(Math.max(BUFFER_BYTES, limits.getMax())));
    return settings;
  }
}
