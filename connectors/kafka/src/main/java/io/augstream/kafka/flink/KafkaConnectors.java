package io.augstream.kafka.flink;

import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.config.ClientSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetIdentifier;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacetProvider;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.sink.TransactionNamingStrategy;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceOptions;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** Flink's Kafka source and sink, for {@link Message}s. */
public final class KafkaConnectors {
  /** A stock broker refuses more than 15 minutes, and Flink would ask for an hour. */
  public static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(14);

  /** On Kafka's defaults, an output that stalled for one minute would cost the job a restart. */
  private static final Duration OUTAGE = Duration.ofMinutes(10);

  private KafkaConnectors() {}

  /**
   * A source that goes on from its restored state, if it has any.
   *
   * @param first where it begins otherwise, by partition; empty for the earliest records
   * @param commits whether it commits its offsets to the group at each checkpoint
   */
  public static KafkaSource<Message> source(
      ClientSettings cluster,
      Topic topic,
      String group,
      Map<Integer, Long> first,
      boolean commits) {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    first.forEach((partition, at) -> offsets.put(new TopicPartition(topic.name(), partition), at));
    return KafkaSource.<Message>builder()
        .setProperties(cluster.consumer())
        .setTopics(topic.name())
        .setGroupId(group)
        .setStartingOffsets(
            first.isEmpty() ? OffsetsInitializer.earliest() : OffsetsInitializer.offsets(offsets))
        .setProperty(
            KafkaSourceOptions.COMMIT_OFFSETS_ON_CHECKPOINT.key(), Boolean.toString(commits))
        .setDeserializer(new WholeRecords())
        .build();
  }

  /**
   * Writes each message to the topic that it names, which must be among these and accept it.
   *
   * @param transactionPrefix the same for each run of a job, so that a run aborts what the last one
   *     left open, and different for different jobs
   */
  public static Sink<Message> sink(
      ClientSettings cluster, List<Topic> topics, Delivery delivery, String transactionPrefix) {
    Properties settings = cluster.producer(topics, OUTAGE);
    settings.putIfAbsent(
        ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, Long.toString(TRANSACTION_TIMEOUT.toMillis()));
    var sink =
        KafkaSink.<Message>builder()
            .setKafkaProducerConfig(settings)
            .setRecordSerializer(new AsAddressed(topics.stream().map(Topic::name).toList()))
            .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE);
    if (delivery == Delivery.EXACTLY_ONCE) {
      sink.setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
          .setTransactionalIdPrefix(transactionPrefix)
          // The default takes a new id at each checkpoint, which the broker keeps for a week.
          .setTransactionNamingStrategy(TransactionNamingStrategy.POOLING);
      return new AdminClosingSink(sink.build());
    }
    return sink.build();
  }

  /** Flink's value-only deserializer would drop a record with a null value unseen. */
  private static final class WholeRecords implements KafkaRecordDeserializationSchema<Message> {
    private static final long serialVersionUID = 1;

    @Override
    public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<Message> out) {
      out.collect(Message.of(record));
    }

    @Override
    public TypeInformation<Message> getProducedType() {
      return TypeInformation.of(Message.class);
    }
  }

  private record AsAddressed(List<String> topics)
      implements KafkaRecordSerializationSchema<Message>, KafkaDatasetFacetProvider {
    @Override
    public ProducerRecord<byte[], byte[]> serialize(
        Message message, KafkaSinkContext context, Long timestamp) {
      return message.toSend();
    }

    @Override
    public Optional<KafkaDatasetFacet> getKafkaDatasetFacet() {
      return Optional.of(
          new DefaultKafkaDatasetFacet(DefaultKafkaDatasetIdentifier.ofTopics(topics)));
    }
  }
}
