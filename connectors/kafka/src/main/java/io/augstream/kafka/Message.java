package io.augstream.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/**
 * A Kafka record in a form that Flink serializes natively, should it ever cross a network.
 *
 * @param partition {@link #UNSET} on a record to send, to let its key choose
 * @param offset {@link #UNSET} on a record to send
 * @param timestamp milliseconds since 1970, or {@link #UNSET}
 * @param headerValues one for each of {@code headerNames}
 */
public record Message(
    String topic,
    int partition,
    long offset,
    long timestamp,
    byte @Nullable [] key,
    byte @Nullable [] value,
    String[] headerNames,
    byte[] @Nullable [] headerValues) {
  public static final int UNSET = -1;

  /** A record to send now, with no headers. */
  public static Message of(String topic, @Nullable String key, byte @Nullable [] value) {
    byte[] keyBytes = key == null ? null : key.getBytes(UTF_8);
    return new Message(topic, UNSET, UNSET, UNSET, keyBytes, value, new String[0], new byte[0][]);
  }

  public static Message of(ConsumerRecord<byte[], byte[]> record) {
    Header[] headers = record.headers().toArray();
    return new Message(
        record.topic(),
        record.partition(),
        record.offset(),
        record.timestamp(),
        record.key(),
        record.value(),
        Arrays.stream(headers).map(Header::key).toArray(String[]::new),
        Arrays.stream(headers).map(Header::value).toArray(byte[][]::new));
  }

  /** A record for another topic that keeps this one's timestamp and headers. */
  public Message answer(String to, String newKey, byte[] newValue) {
    return new Message(
        to, UNSET, UNSET, timestamp, newKey.getBytes(UTF_8), newValue, headerNames, headerValues);
  }

  /** This record with the time of its sending for a timestamp. */
  public Message undated() {
    return new Message(topic, partition, offset, UNSET, key, value, headerNames, headerValues);
  }

  public Message onPartition(int chosen) {
    return new Message(topic, chosen, offset, timestamp, key, value, headerNames, headerValues);
  }

  /** This record with one more header, which hides any earlier one of its name. */
  public Message withHeader(String name, String text) {
    int count = headerNames.length;
    String[] names = Arrays.copyOf(headerNames, count + 1);
    byte[][] values = Arrays.copyOf(headerValues, count + 1);
    names[count] = name;
    values[count] = text.getBytes(UTF_8);
    return new Message(topic, partition, offset, timestamp, key, value, names, values);
  }

  /** This record with no header of this name. */
  public Message withoutHeader(String name) {
    if (!Arrays.asList(headerNames).contains(name)) {
      return this;
    }
    int[] kept =
        IntStream.range(0, headerNames.length).filter(i -> !headerNames[i].equals(name)).toArray();
    String[] names = Arrays.stream(kept).mapToObj(i -> headerNames[i]).toArray(String[]::new);
    byte[][] values = Arrays.stream(kept).mapToObj(i -> headerValues[i]).toArray(byte[][]::new);
    return new Message(topic, partition, offset, timestamp, key, value, names, values);
  }

  /** The text of the last header of this name, as Kafka's own clients read it. */
  public Optional<String> header(String name) {
    int last = Arrays.asList(headerNames).lastIndexOf(name);
    return last < 0 ? Optional.empty() : text(headerValues[last]);
  }

  /** The number in a header. Throws {@link BadSampleException} if it holds anything else. */
  public OptionalLong number(String name) {
    try {
      return header(name)
          .map(text -> OptionalLong.of(Long.parseLong(text.strip())))
          .orElse(OptionalLong.empty());
    } catch (NumberFormatException e) {
      throw new BadSampleException(
          Fault.BAD_RECORD, "the header " + name + " must be a whole number, written as text");
    }
  }

  public Optional<String> keyText() {
    return text(key);
  }

  public byte[] valueOrEmpty() {
    return value == null ? new byte[0] : value;
  }

  Header[] headers() {
    Header[] headers = new Header[headerNames.length];
    Arrays.setAll(headers, i -> new RecordHeader(headerNames[i], headerValues[i]));
    return headers;
  }

  public ProducerRecord<byte[], byte[]> toSend() {
    return new ProducerRecord<>(
        topic,
        partition < 0 ? null : partition,
        timestamp < 0 ? null : timestamp,
        key,
        value,
        Arrays.asList(headers()));
  }

  private static Optional<String> text(byte @Nullable [] bytes) {
    return Optional.ofNullable(bytes).map(given -> new String(given, UTF_8));
  }
}
