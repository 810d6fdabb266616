package io.augstream.kafka.config;

import io.augstream.kafka.Topic;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a Kafka cluster, and the settings of every client that does. It holds no secret.
 *
 * @param bootstrap HOST:PORT, or several with commas between
 * @param given the user's properties: numbers and the protocol as they are, all else by reference
 */
public record ClientSettings(String bootstrap, Map<String, String> given) implements Serializable {
  public static final String DEFAULT_BOOTSTRAP = "127.0.0.1:9092";

  private static final int BATCH_BYTES = 1_000_000;
  private static final int BUFFER_BYTES = 32 << 20;
  private static final int FETCH_BYTES = 4 << 20;

  /** What delivery rests on, so that no user's file changes it. */
  private static final Map<String, String> PRODUCER_GUARANTEES =
      Map.of(
          ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class.getName(),
          ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class.getName(),
          ProducerConfig.ACKS_CONFIG, "all",
          ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, "true",
          ProducerConfig.RETRIES_CONFIG, Integer.toString(Integer.MAX_VALUE));

  private static final Map<String, String> CONSUMER_GUARANTEES =
      Map.of(
          ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class.getName(),
          ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class.getName(),
          ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed",
          ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest",
          ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false",
          ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");

  /** These follow from a job and its topics, or belong to Flink's connector. */
  private static final Set<String> DERIVED =
      Set.of(
          ConsumerConfig.GROUP_ID_CONFIG,
          ConsumerConfig.GROUP_INSTANCE_ID_CONFIG,
          ProducerConfig.TRANSACTIONAL_ID_CONFIG,
          ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
          "client.id.prefix",
          "commit.offsets.on.checkpoint",
          "partition.discovery.interval.ms",
          "register.consumer.metrics");

  private static final Set<ConfigDef.Type> NUMBERS =
      EnumSet.of(ConfigDef.Type.SHORT, ConfigDef.Type.INT, ConfigDef.Type.LONG);

  public ClientSettings {
    given = Map.copyOf(given);
  }

  public ClientSettings(String bootstrap) {
    this(bootstrap, Map.of());
  }

  /**
   * A cluster whose clients take their properties from a file.
   *
   * @param bootstrap null for the file's {@code bootstrap.servers}, or else the default
   * @param notices is told of each property that will have no effect
   */
  public static ClientSettings configured(
      @Nullable String bootstrap, Path file, Consumer<String> notices) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new IOException(file + " must be a regular file, since each client reads it anew");
    }
    Map<String, String> written = ClientFile.read(file);
    String named = written.remove(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG);
    Map<String, String> given = new HashMap<>(ClientFileProvider.reading(file));
    written.forEach(
        (name, value) -> {
          String needed = PRODUCER_GUARANTEES.getOrDefault(name, CONSUMER_GUARANTEES.get(name));
          if (needed != null || DERIVED.contains(name)) {
            if (!value.equalsIgnoreCase(needed)) {
              notices.accept(
                  "note: %s in %s is ignored: augstream sets it, so that nothing is lost"
                      .formatted(name, file));
            }
            return;
          }
          ConfigDef.ConfigKey known = ClientFile.KNOWN.get(name);
          if (known == null) {
            notices.accept(
                "note: %s in %s is no property of Kafka's Java client".formatted(name, file));
          }
          boolean plain =
              name.equals(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG)
                  || (known != null && NUMBERS.contains(known.type));
          given.put(name, plain ? value : ClientFileProvider.reference(name));
        });
    var cluster =
        new ClientSettings(
            Objects.requireNonNullElse(
                bootstrap, Objects.requireNonNullElse(named, DEFAULT_BOOTSTRAP)),
            given);
    try {
      // Now, and not in a worker, after every restart.
      var unusedConsumer = new ConsumerConfig(cluster.consumer());
      var unusedProducer =
          new ProducerConfig(cluster.producer(BATCH_BYTES, BATCH_BYTES, Duration.ofMinutes(1)));
    } catch (KafkaException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
    return cluster;
  }

  /** Whether clients use neither TLS nor a login. */
  public boolean isPlaintext() {
    return protocol().equals("PLAINTEXT");
  }

  public boolean usesTls() {
    return protocol().endsWith("SSL");
  }

  public String protocol() {
    return given
        .getOrDefault(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, "PLAINTEXT")
        .toUpperCase(Locale.ROOT);
  }

  /** For an admin client whose calls fail after about this long. */
  public Properties admin(Duration timeout) {
    long request = number(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, timeout.toMillis());
    return client(
        Map.of(
            CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG,
            request,
            CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG,
            Math.max(request, timeout.toMillis())),
        Map.of());
  }

  /** For a consumer of bytes that sees only committed records. */
  public Properties consumer() {
    // A larger record still arrives, alone in its fetch.
    return client(Map.of(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, FETCH_BYTES), CONSUMER_GUARANTEES);
  }

  /**
   * For a producer of bytes that can send whatever these topics accept.
   *
   * @param timeout how long a broker may be away, or stalled, before sending fails
   */
  public Properties producer(List<Topic> topics, Duration timeout) {
    var limits = topics.stream().mapToInt(Topic::maxMessageBytes).summaryStatistics();
    return producer(limits.getMin(), limits.getMax(), timeout);
  }

  private Properties producer(int leastLimit, int greatestLimit, Duration timeout) {
    long linger = number(ProducerConfig.LINGER_MS_CONFIG, 5);
    long oneTry = linger + number(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 30_000);
    Map<String, Object> fixed = new HashMap<>(PRODUCER_GUARANTEES);
    // A topic's limit applies to the producer's whole batch.
    long batch = Math.min(number(ProducerConfig.BATCH_SIZE_CONFIG, BATCH_BYTES), leastLimit);
    long buffer =
        Math.max(number(ProducerConfig.BUFFER_MEMORY_CONFIG, BUFFER_BYTES), greatestLimit);
    fixed.put(ProducerConfig.BATCH_SIZE_CONFIG, batch);
    fixed.put(ProducerConfig.BUFFER_MEMORY_CONFIG, buffer);
    fixed.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, greatestLimit);
    return client(
        Map.of(
            ProducerConfig.LINGER_MS_CONFIG, linger,
            ProducerConfig.MAX_BLOCK_MS_CONFIG, timeout.toMillis(),
            ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, Math.max(oneTry, timeout.toMillis())),
        fixed);
  }

  /** The user's properties win over the defaults, and lose to what is fixed. */
  private Properties client(Map<String, ?> defaults, Map<String, ?> fixed) {
    Properties settings = new Properties();
    // The kernel's own tuning: Kafka's 64 and 128 kB cost many system calls for each image.
    settings.setProperty(CommonClientConfigs.SEND_BUFFER_CONFIG, "-1");
    settings.setProperty(CommonClientConfigs.RECEIVE_BUFFER_CONFIG, "-1");
    settings.setProperty(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, "false");
    // Flink passes on only the properties that are text.
    for (Map<String, ?> layer : List.of(defaults, given, fixed)) {
      layer.forEach((name, value) -> settings.setProperty(name, value.toString()));
    }
    settings.setProperty(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrap);
    return settings;
  }

  private long number(String name, long otherwise) {
    String text = given.get(name);
    return text == null ? otherwise : (Long) ConfigDef.parseType(name, text, ConfigDef.Type.LONG);
  }
}
