package io.augstream.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.augstream.sample.BadSampleException;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.tensor.Rejections;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/**
 * The topics that a job writes, and the records that it sends there. No record leaves here that its
 * topic would refuse, since that would fail the sink again after every restart.
 */
public record Outputs(Topic samples, Topic rejections, Topic audits) implements Serializable {
  /** Few, because the producer fills a batch for each. */
  private static final int PARTITIONS = 8;

  /** What is kept of an id or a reason that is too long to send whole. */
  private static final int KEPT_CHARACTERS = 300;

  /** Creates whichever of {@code TO}, {@code TO.rejected} and {@code TO.audit} are missing. */
  public static Outputs ensure(Topics topics, String to, Limits limits, Consumer<String> notices)
      throws IOException {
    return new Outputs(
        topics.ensure(to, PARTITIONS, limits, notices),
        topics.ensure(Topic.rejectedOf(to), 1, limits, notices),
        topics.ensure(Topic.auditOf(to), 1, limits, notices));
  }

  public List<Topic> all() {
    return List.of(samples, rejections, audits);
  }

  /**
   * The record of a finished sample.
   *
   * @throws BadSampleException if the topic would refuse it
   */
  public Message sample(Message input, int position, String id, byte[] document) {
    Message output = traced(input.answer(samples.name(), id, document), input, position);
    samples.checkAccepts(output);
    return output;
  }

  /** Drops the input's headers, and shortens the text, where the topic would refuse them. */
  public Message rejection(Message input, int position, Outcome.Rejected rejected) {
    Message whole =
        traced(input.answer(rejections.name(), rejected.id(), json(rejected)), input, position);
    if (rejections.accepts(whole)) {
      return whole;
    }
    var brief =
        new Outcome.Rejected(brief(rejected.id()), rejected.fault(), brief(rejected.reason()));
    return traced(Message.of(rejections.name(), brief.id(), json(brief)), input, position);
  }

  /** An audit's failure report or, where the topic would refuse that, a line that says so. */
  public Message audit(Message input, int position, String id, byte[] report) {
    Message whole = traced(input.answer(audits.name(), id, report), input, position);
    try {
      audits.checkAccepts(whole);
      return whole;
    } catch (BadSampleException tooLarge) {
      String reason = "an audit failed, and its report can't be sent: " + tooLarge.reason();
      byte[] line = json(new Outcome.Rejected(brief(id), tooLarge.fault(), reason));
      return traced(Message.of(audits.name(), brief(id), line), input, position);
    }
  }

  private static Message traced(Message output, Message input, int position) {
    return output
        .withHeader(Headers.SOURCE_PARTITION, Integer.toString(input.partition()))
        .withHeader(Headers.SOURCE_OFFSET, Long.toString(input.offset()))
        .withHeader(Headers.POSITION, Integer.toString(position));
  }

  private static byte[] json(Outcome.Rejected rejected) {
    return Rejections.json(rejected).toString().getBytes(UTF_8);
  }

  private static String brief(String text) {
    return StringUtils.abbreviate(text, KEPT_CHARACTERS);
  }
}
