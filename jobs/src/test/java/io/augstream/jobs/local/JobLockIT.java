package io.augstream.jobs.local;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.jobs.TestKafka;
import io.augstream.jobs.config.JobSettings;
import io.augstream.kafka.Topic;
import io.augstream.kafka.client.JobLock;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(120)
@Tag("slow")
class JobLockIT {
  @RegisterExtension static final TestKafka KAFKA = new TestKafka();

  @Test
  void ofTwoJobsThatBothFoundItFreeTheLaterStays() throws Exception {
    Topic from = KAFKA.newTopic(1);
    var settings = new JobSettings("group", from, 1, false).withLock();

    try (var earlier = LocalJob.start(KAFKA.topics(), settings, null, records -> {});
        var later = JobLock.hold(KAFKA.topics(), "group", from, () -> Map.of(0, 7L))) {
      assertThatThrownBy(() -> earlier.await(() -> false))
          .hasMessageContaining("another job is running");
      while (!KAFKA.topics().committed("group").containsValue(7L)) {
        later.check();
        Thread.sleep(50);
      }
    }
  }
}
