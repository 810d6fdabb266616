package io.augstream.kafka.protocol;

import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Retention;
import io.augstream.kafka.admin.Topics;
import io.augstream.sample.Limits;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/** The topics that a job writes. */
public record OutputTopics(Topic samples, Topic rejections, Topic audits) implements Serializable {
  /**
   * Enough to give sixteen ranks one each, and no more, since the producer fills a batch for each.
   */
  private static final int PARTITIONS = 16;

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
}
