package io.augstream.kafka.protocol;

import io.augstream.batch.Batch;
import io.augstream.image.Bytes;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What one input record asks for. Whatever is wrong with it becomes refusals, never an error. */
public final class InputRecord {
  /** Leaves a trillion offsets to each partition, and the smaller numbers to stated epochs. */
  private static final int OFFSET_BITS = 40;

  private final Message message;
  private final String id;
  private final Batch batch;
  private long epoch;
  private OptionalInt replyPartition = OptionalInt.empty();
  private OptionalLong lifeMillis = OptionalLong.empty();
  private OptionalLong seed = OptionalLong.empty();

  /** Set where the fault is the whole record's. */
  private @Nullable BadSampleException fault;

  private InputRecord(Message message) {
    this.message = message;
    id =
        message
            .keyText()
            .filter(key -> !key.isEmpty())
            .orElseGet(() -> message.partition() + "-" + message.offset());
    batch = Batch.read(Bytes.of(message.valueOrEmpty()), id);
    epoch = ((message.partition() + 1L) << OFFSET_BITS) + message.offset();
  }

  public static InputRecord decode(Message message, Limits limits) {
    var request = new InputRecord(message);
    try {
      if (message.value() == null) {
        throw new BadSampleException(Fault.BAD_RECORD, "the record has no value");
      }
      limits.checkBytes("the record", message.valueOrEmpty().length);
      request.epoch = number(message, HeaderNames.EPOCH).orElse(request.epoch);
      request.seed = number(message, HeaderNames.SEED);
      request.lifeMillis = number(message, HeaderNames.EXPIRES_AFTER);
    } catch (BadSampleException bad) {
      request.refuse(bad);
    }
    return request;
  }

  /** Turns every sample into a refusal. */
  public void refuse(BadSampleException reason) {
    fault = reason;
  }

  /**
   * Finds where a loader wants its answers. A partition that the topic lacks refuses the record,
   * since Kafka's producer would wait for it, and fail, after every restart.
   */
  public void route(Topic replies) {
    try {
      OptionalLong asked = number(message, HeaderNames.REPLY_PARTITION);
      if (asked.isEmpty()) {
        return;
      }
      if (asked.getAsLong() < 0 || asked.getAsLong() >= replies.partitions()) {
        throw new BadSampleException(
            Fault.BAD_RECORD,
            "the header %s is %s, and %s had partitions 0 to %s when the job started"
                .formatted(
                    HeaderNames.REPLY_PARTITION,
                    asked.getAsLong(),
                    replies.name(),
                    replies.partitions() - 1));
      }
      replyPartition = OptionalInt.of((int) asked.getAsLong());
    } catch (BadSampleException bad) {
      refuse(bad);
    }
  }

  /** Whether this is a loader's record for which nobody waited any more at that time. */
  public boolean hadExpired(long epochMillis) {
    return replyPartition.isPresent()
        && lifeMillis.isPresent()
        && message.timestamp() >= 0
        && epochMillis - message.timestamp() > lifeMillis.getAsLong();
  }

  /** Whether this is a loader's record that asks which pipelines the job has. */
  public boolean asksForPipelines() {
    return replyPartition.isPresent() && message.header(HeaderNames.DESCRIBE).isPresent();
  }

  /**
   * The one reply to a loader's record that holds no samples.
   *
   * @throws BadSampleException if the topic would refuse it
   */
  public Message reply(Topic replies, byte[] value) {
    Message reply =
        message.answer(replies.name(), id, value).onPartition(replyPartition.orElseThrow());
    replies.checkAccepts(reply);
    return reply;
  }

  /** Present once a loader's record has been {@linkplain #route routed}. */
  OptionalInt replyPartition() {
    return replyPartition;
  }

  /** Whether no one sample is to blame for this element of {@link #refusals}. */
  boolean isToBlame(Outcome.Rejected rejected) {
    return fault != null
        || (rejected.id().equals(id)
            && batch.refusals().stream().anyMatch(own -> own.rejection().equals(rejected)));
  }

  public Message message() {
    return message;
  }

  public List<Sample> samples() {
    return fault == null ? batch.samples() : List.of();
  }

  /** The place in the record of this element of {@link #samples}. */
  public int position(int index) {
    return batch.position(index);
  }

  public List<Batch.Refusal> refusals() {
    BadSampleException reason = fault;
    if (reason == null) {
      return batch.refusals();
    }
    List<Batch.Refusal> all = new ArrayList<>();
    for (Batch.Refusal own : batch.refusals()) {
      all.add(
          new Batch.Refusal(own.position(), new Outcome.Rejected(own.rejection().id(), reason)));
    }
    List<Sample> samples = batch.samples();
    for (int i = 0; i < samples.size(); i++) {
      all.add(new Batch.Refusal(position(i), new Outcome.Rejected(samples.get(i).id(), reason)));
    }
    return all;
  }

  /** The header's, or else a number that no other record of the topic has. */
  public long epoch() {
    return epoch;
  }

  public long seed(long pipelineSeed) {
    return seed.orElse(pipelineSeed);
  }

  public Optional<String> pipeline() {
    return message.header(HeaderNames.PIPELINE);
  }

  private static OptionalLong number(Message message, String header) {
    Optional<String> text = message.header(header);
    try {
      return text.isEmpty()
          ? OptionalLong.empty()
          : OptionalLong.of(Long.parseLong(text.get().strip()));
    } catch (NumberFormatException e) {
      throw new BadSampleException(
          Fault.BAD_RECORD, "the header " + header + " must be a whole number, written as text");
    }
  }
}
