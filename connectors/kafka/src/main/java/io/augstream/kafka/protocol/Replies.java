package io.augstream.kafka.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Outcome;
import io.augstream.tensor.Rejections;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The records that answer one input record. None is made that its topic would refuse, since that
 * would fail the sink again after every restart.
 *
 * @param partition of the samples' topic, where a loader waits for every answer
 */
public record Replies(OutputTopics topics, InputRecord input, OptionalInt partition) {
  /** What is kept of an id or a reason that is too long to send whole. */
  private static final int KEPT_CHARACTERS = 300;

  /**
   * Finds where a loader wants its answers. A partition that the topic lacks refuses the record,
   * since Kafka's producer would wait for it, and fail, after every restart.
   */
  public static Replies to(InputRecord input, OutputTopics topics) {
    OptionalInt partition = OptionalInt.empty();
    Topic topic = topics.samples();
    try {
      OptionalLong asked = input.message().number(HeaderNames.REPLY_PARTITION);
      if (asked.orElse(0) < 0 || asked.orElse(0) >= topic.partitions()) {
        throw new BadSampleException(
            Fault.BAD_RECORD,
            "the header reply-partition is %s, and %s had partitions 0 to %s when the job started"
                .formatted(asked.getAsLong(), topic.name(), topic.partitions() - 1));
      }
      partition = asked.isEmpty() ? partition : OptionalInt.of((int) asked.getAsLong());
      input.message().number(HeaderNames.EXPIRES_AFTER);
      return new Replies(topics, input, partition);
    } catch (BadSampleException bad) {
      return new Replies(topics, input, partition).refusing(bad);
    }
  }

  /** These replies, with every sample of the record refused. */
  public Replies refusing(BadSampleException reason) {
    return new Replies(topics, input.refused(reason), partition);
  }

  /** Whether they are for a loader that no longer waited at that time. */
  public boolean hadExpired(long epochMillis) {
    Message message = input.message();
    long life =
        NumberUtils.toLong(
            message.header(HeaderNames.EXPIRES_AFTER).orElse("").strip(), Long.MAX_VALUE);
    return partition.isPresent()
        && message.timestamp() >= 0
        && epochMillis - message.timestamp() > life;
  }

  /** Whether a loader asks which pipelines the job has, and sends no samples. */
  public boolean asksForPipelines() {
    return partition.isPresent() && input.message().header(HeaderNames.DESCRIBE).isPresent();
  }

  /**
   * The one reply to that question.
   *
   * @throws BadSampleException if the topic would refuse it
   */
  public Message pipelines(byte[] list) {
    return checked(input.message().answer(topics.samples().name(), input.id(), list));
  }

  /**
   * The record of a finished sample.
   *
   * @throws BadSampleException if the topic would refuse it
   */
  public Message sample(int position, String id, byte[] document) {
    return checked(traced(input.message().answer(topics.samples().name(), id, document), position));
  }

  /** A rejection's record on the topic of rejections and, if a loader waits for it, its reply. */
  public List<Message> rejection(int position, Outcome.Rejected rejected) {
    Message listed = rejection(topics.rejections(), position, rejected);
    return partition.isEmpty()
        ? List.of(listed)
        : List.of(
            listed,
            rejection(topics.samples(), position, rejected).onPartition(partition.getAsInt()));
  }

  private Message checked(Message output) {
    topics.samples().checkAccepts(output);
    return output.onPartition(partition.orElse(Message.UNSET));
  }

  /**
   * Drops most of the input's headers, and shortens the text, where the topic would refuse them.
   */
  private Message rejection(Topic topic, int position, Outcome.Rejected rejected) {
    Message asked = input.message();
    UnaryOperator<Message> marked =
        bare -> {
          Message output =
              traced(bare, position).withHeader(HeaderNames.REJECTED, rejected.fault().label());
          return input.isToBlame(rejected)
              ? output.withHeader(HeaderNames.REJECTED_REQUEST, "true")
              : output;
        };
    Message whole = marked.apply(asked.answer(topic.name(), rejected.id(), json(rejected)));
    if (topic.accepts(whole)) {
      return whole;
    }
    var brief =
        new Outcome.Rejected(brief(rejected.id()), rejected.fault(), brief(rejected.reason()));
    Message least = marked.apply(Message.of(topic.name(), brief.id(), json(brief)));
    return asked
        .header(HeaderNames.REQUEST)
        .map(name -> least.withHeader(HeaderNames.REQUEST, brief(name)))
        .orElse(least);
  }

  /**
   * An audit's failure report or, where the topic would refuse that, a line that says so. It has
   * its own time and not the input's, since its topic's retention goes by that.
   */
  public Message audit(int position, String id, byte[] report) {
    Topic audits = topics.audits();
    Message whole = traced(input.message().answer(audits.name(), id, report).undated(), position);
    try {
      audits.checkAccepts(whole);
      return whole;
    } catch (BadSampleException tooLarge) {
      String reason = "an audit failed, and its report can't be sent: " + tooLarge.reason();
      byte[] line = json(new Outcome.Rejected(brief(id), tooLarge.fault(), reason));
      return traced(Message.of(audits.name(), brief(id), line), position);
    }
  }

  /** An input's own headers can't make a sample pass for a rejection. */
  private Message traced(Message output, int position) {
    return output
        .withoutHeader(HeaderNames.REJECTED)
        .withoutHeader(HeaderNames.REJECTED_REQUEST)
        .withHeader(HeaderNames.SOURCE_PARTITION, Integer.toString(input.message().partition()))
        .withHeader(HeaderNames.SOURCE_OFFSET, Long.toString(input.message().offset()))
        .withHeader(HeaderNames.POSITION, Integer.toString(position));
  }

  private static byte[] json(Outcome.Rejected rejected) {
    return Rejections.json(rejected).toString().getBytes(UTF_8);
  }

  private static String brief(String text) {
    return StringUtils.abbreviate(text, KEPT_CHARACTERS);
  }
}
