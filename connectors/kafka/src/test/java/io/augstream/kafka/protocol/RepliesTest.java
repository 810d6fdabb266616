package io.augstream.kafka.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class RepliesTest {
  private static final OutputTopics OUTPUTS =
      new OutputTopics(topic("out"), topic("out.rejected"), topic("out.audit"));
  private static final Message INPUT = input(41);

  private static Topic topic(String name) {
    return new Topic(name, "id", 1, 10_000, false, Long.MAX_VALUE, Long.MAX_VALUE);
  }

  private static Message input(long offset) {
    return Message.of(new ConsumerRecord<>("in", 2, offset, null, new byte[0]));
  }

  private static Replies replies(Message input, OutputTopics topics) {
    return Replies.to(InputRecord.decode(input, Limits.DEFAULT), topics);
  }

  @Test
  void rejectionAlwaysFitsItsTopic() {
    var rejected = new Outcome.Rejected("é".repeat(20_000), Fault.UNREADABLE, "not an image");

    Message bulky =
        INPUT
            .withHeader("bulk", "x".repeat(20_000))
            .withHeader("request", "r7")
            .withHeader("reply-partition", "0");

    Message message = replies(bulky, OUTPUTS).rejection(0, rejected).get(1);

    assertThat(OUTPUTS.samples().accepts(message)).isTrue();
    assertThat(message.header(HeaderNames.REQUEST)).contains("r7");
    assertThat(new String(message.value(), UTF_8)).contains("not an image");
    assertThat(message.header(HeaderNames.SOURCE_OFFSET)).contains("41");
  }

  @Test
  void timestampThatTheTopicWouldRefuseRejectsTheSampleAndNotItsRejection() {
    Topic stock =
        Topic.described("out", "id", 1, Map.of("message.timestamp.after.max.ms", "3600000"));
    var outputs = new OutputTopics(stock, stock, stock);
    long tomorrow = System.currentTimeMillis() + 86_400_000;
    Message early =
        new Message("in", 0, 0, tomorrow, null, new byte[0], new String[0], new byte[0][]);

    assertThatThrownBy(() -> replies(early, outputs).sample(0, "a", new byte[1]))
        .hasMessageContaining("message.timestamp.after.max.ms");
    assertThat(
            replies(early, outputs)
                .rejection(0, new Outcome.Rejected("a", Fault.BAD_RECORD, "early")))
        .extracting(Message::timestamp)
        .containsExactly((long) Message.UNSET);
    assertThat(replies(early, OUTPUTS).sample(0, "a", new byte[1]).timestamp()).isEqualTo(tomorrow);
  }

  @Test
  void auditReportTooLargeToSendIsStillReported() {
    Message message = replies(INPUT, OUTPUTS).audit(0, "a", new byte[20_000]);

    assertThat(OUTPUTS.audits().accepts(message)).isTrue();
    assertThat(new String(message.value(), UTF_8)).contains("an audit failed", "max.message.bytes");
  }

  @Test
  void onlyTheSameBytesFromTheSamePlaceAreARepeat() {
    var duplicates = new DuplicateFilter();
    byte[] frame = {1};

    assertThat(duplicates.isRepeat(replies(INPUT, OUTPUTS).sample(0, "a", frame))).isFalse();
    assertThat(duplicates.isRepeat(replies(INPUT, OUTPUTS).sample(1, "a", frame))).isFalse();
    assertThat(duplicates.isRepeat(replies(input(42), OUTPUTS).sample(0, "a", frame))).isFalse();
    assertThat(duplicates.isRepeat(replies(INPUT, OUTPUTS).sample(0, "a", new byte[] {2})))
        .isFalse();
    assertThat(duplicates.isRepeat(replies(INPUT, OUTPUTS).sample(0, "a", frame))).isTrue();
  }
}
