package io.augstream.jobs.input;

import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.metrics.Metrics;
import io.augstream.jobs.status.JobStatus;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Retention;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.config.ClientSettings;
import io.prometheus.client.Counter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts, for one reader, the input records that the broker deleted before they were read. Kafka's
 * consumer just goes on at the oldest record left. Transactions and compaction leave gaps in the
 * offsets too, so a gap counts only as far as it lies before the partition's start.
 */
public final class ExpiredRecords implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ExpiredRecords.class);
  private static final Counter EXPIRED =
      Metrics.counter(
          "augstream_records_expired_total",
          "Input records that the broker deleted before the job read them.",
          "group");

  private record Gap(int partition, long from, long to) {}

  private final ClientSettings cluster;
  private final Topic topic;
  private final JobStatus status;
  private final Counter.Child expired;
  private final List<Gap> gaps = new ArrayList<>();
  private @Nullable Topics topics;

  ExpiredRecords(ClientSettings cluster, JobSettings job) {
    this.cluster = cluster;
    topic = job.from();
    status = job.status().get();
    expired = EXPIRED.labels(job.name());
  }

  /** Each partition's first offset, or none if the broker is away. */
  Map<Integer, Long> starts() {
    Map<Integer, Long> starts = new HashMap<>();
    try {
      topics().starts(topic).forEach((partition, at) -> starts.put(partition.partition(), at));
    } catch (IOException e) {
      LOG.warn("can't tell whether {} has deleted unread records", topic.name(), e);
    }
    return starts;
  }

  /** Notes offsets that the reader did not get, from the first to the one before {@code to}. */
  void gap(int partition, long from, long to) {
    gaps.add(new Gap(partition, from, to));
  }

  /** Asks the broker about the gaps, if there are any. They are kept while it is away. */
  void settle() {
    if (gaps.isEmpty()) {
      return;
    }
    try {
      Map<Integer, Long> starts = starts();
      long count = 0;
      for (Gap gap : gaps) {
        count += Math.max(0, Math.min(gap.to, starts.getOrDefault(gap.partition, 0L)) - gap.from);
      }
      if (count > 0 && !Retention.servesLoaders(topics(), topic)) {
        LOG.warn("{} deleted {} records before the job read them", topic.name(), count);
        expired.inc((double) count);
        status.expired.add(count);
      }
      if (!starts.isEmpty()) {
        gaps.clear();
      }
    } catch (IOException e) {
      LOG.warn("can't read the settings of {}", topic.name(), e);
    }
  }

  private Topics topics() throws IOException {
    if (topics == null) {
      topics = Topics.connect(cluster);
    }
    return topics;
  }

  /** Drops the connection, which is made again if need be. */
  @Override
  public void close() {
    if (topics != null) {
      topics.close();
      topics = null;
    }
  }
}
