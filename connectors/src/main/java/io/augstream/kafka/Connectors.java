package io.augstream.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetIdentifier;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacetProvider;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.sink.TransactionNamingStrategy;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Flink's Kafka source and sink, for {@link Message}s. */
public final class Connectors {
  /** A stock broker refuses more than 15 minutes, and Flink would ask for an hour. */
  private static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(14);

  private Connectors() {}

  /** Starts at the earliest record or the restored one, and commits offsets at each checkpoint. */
  public static KafkaSource<Message> source(Cluster cluster, Topic topic, String group) {
    return KafkaSource.<Message>builder()
        .setProperties(cluster.consumer())
        .setTopics(topic.name())
        .setGroupId(group)
        .setStartingOffsets(OffsetsInitializer.earliest())
        .setDeserializer(new WholeRecords())
        .build();
  }

  /**
   * Writes each message to the topic that it names, which must be among these and accept it.
   *
   * @param transactionPrefix the same for each run of a job, so that a run aborts what the last one
   *     left open, and different for different jobs
   */
  public static KafkaSink<Message> sink(
      Cluster cluster, List<Topic> topics, Delivery delivery, String transactionPrefix) {
    var sink =
        KafkaSink.<Message>builder()
            .setKafkaProducerConfig(cluster.producer(topics))
            .setRecordSerializer(new AsAddressed(topics.stream().map(Topic::name).toList()))
            .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE);
    if (delivery == Delivery.EXACTLY_ONCE) {
      sink.setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
          .setTransactionalIdPrefix(transactionPrefix)
          // The default takes a new id at each checkpoint, which the broker keeps for a week.
          .setTransactionNamingStrategy(TransactionNamingStrategy.POOLING)
          .setProperty(
              ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
              Long.toString(TRANSACTION_TIMEOUT.toMillis()));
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
