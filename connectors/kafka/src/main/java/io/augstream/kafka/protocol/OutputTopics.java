package io.augstream.kafka.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Retention;
import io.augstream.kafka.admin.Topics;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.tensor.Rejections;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/**
 * The topics that a job writes, and the records that it sends there. No record leaves here that its
 * topic would refuse, since that would fail the sink again after every restart.
 */
public record OutputTopics(Topic samples, Topic rejections, Topic audits) implements Serializable {
  /**
   * Enough to give sixteen ranks one each, and no more, since the producer fills a batch for each.
   */
  private static final int PARTITIONS = 16;

  /** What is kept of an id or a reason that is too long to send whole. */
  private static final int KEPT_CHARACTERS = 300;

  /** Creates whichever of {@code TO}, {@code TO.rejected} and {@code TO.audit} are missing. */
  public static OutputTopics ensure(
      Topics topics, String to, Limits limits, Consumer<String> notices) throws IOException {
    Topic samples = topics.ensure(to, PARTITIONS, limits, notices);
    if (samples.expires()) {
      Retention.warnOfExpiry(topics, samples, notices);
    }
    return new OutputTopics(
        samples,
        topics.ensure(Topic.rejectedOf(to), 1, limits, notices),
        Retention.ensureAudits(topics, Topic.auditOf(to), limits, notices));
  }

  public List<Topic> all() {
    return List.of(samples, rejections, audits);
  }

  /**
   * The record of a finished sample.
   *
   * @throws BadSampleException if the topic would refuse it
   */
  public Message sample(InputRecord request, int position, String id, byte[] document) {
    Message input = request.message();
    Message output =
        traced(input.answer(samples.name(), id, document), input, position)
            .onPartition(request.replyPartition().orElse(Message.UNSET));
    samples.checkAccepts(output);
    return output;
  }

  /** A rejection's record on the topic of rejections and, if a loader waits for it, its reply. */
  public List<Message> rejection(InputRecord request, int position, Outcome.Rejected rejected) {
    Message listed = rejection(rejections, request, position, rejected);
    OptionalInt reply = request.replyPartition();
    return reply.isEmpty()
        ? List.of(listed)
        : List.of(
            listed, rejection(samples, request, position, rejected).onPartition(reply.getAsInt()));
  }

  /**
   * Drops most of the input's headers, and shortens the text, where the topic would refuse them.
   */
  private static Message rejection(
      Topic topic, InputRecord request, int position, Outcome.Rejected rejected) {
    Message input = request.message();
    UnaryOperator<Message> marked =
        bare -> {
          Message output =
              traced(bare, input, position)
                  .withHeader(HeaderNames.REJECTED, rejected.fault().label());
          return request.isToBlame(rejected)
              ? output.withHeader(HeaderNames.REJECTED_REQUEST, "true")
              : output;
        };
    Message whole = marked.apply(input.answer(topic.name(), rejected.id(), json(rejected)));
    if (topic.accepts(whole)) {
      return whole;
    }
    var brief =
        new Outcome.Rejected(brief(rejected.id()), rejected.fault(), brief(rejected.reason()));
    Message least = marked.apply(Message.of(topic.name(), brief.id(), json(brief)));
    return input
        .header(HeaderNames.REQUEST)
        .map(name -> least.withHeader(HeaderNames.REQUEST, brief(name)))
        .orElse(least);
  }

  /**
   * An audit's failure report or, where the topic would refuse that, a line that says so. It has
   * its own time and not the input's, since its topic's retention goes by that.
   */
  public Message audit(Message input, int position, String id, byte[] report) {
    Message whole = traced(input.answer(audits.name(), id, report).undated(), input, position);
    try {
      audits.checkAccepts(whole);
      return whole;
    } catch (BadSampleException tooLarge) {
      String reason = "an audit failed, and its report can't be sent: " + tooLarge.reason();
      byte[] line = json(new Outcome.Rejected(brief(id), tooLarge.fault(), reason));
      return traced(Message.of(audits.name(), brief(id), line), input, position);
    }
  }

  /** An input's own headers can't make a sample pass for a rejection. */
  private static Message traced(Message output, Message input, int position) {
    return output
        .withoutHeader(HeaderNames.REJECTED)
        .withoutHeader(HeaderNames.REJECTED_REQUEST)
        .withHeader(HeaderNames.SOURCE_PARTITION, Integer.toString(input.partition()))
        .withHeader(HeaderNames.SOURCE_OFFSET, Long.toString(input.offset()))
        .withHeader(HeaderNames.POSITION, Integer.toString(position));
  }

  private static byte[] json(Outcome.Rejected rejected) {
    return Rejections.json(rejected).toString().getBytes(UTF_8);
  }

  private static String brief(String text) {
    return StringUtils.abbreviate(text, KEPT_CHARACTERS);
  }
}
