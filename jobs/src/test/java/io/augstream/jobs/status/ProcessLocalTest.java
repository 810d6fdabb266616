package io.augstream.jobs.status;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;

class ProcessLocalTest {
  @Test
  void copiesShareTheirOriginalsValueAndNoOthers() {
    var first = new ProcessLocal<>(JobStatus::new);
    var second = new ProcessLocal<>(JobStatus::new);
    System.gc();

    SerializationUtils.clone(first).get().delivered.increment();

    assertThat(first.get().delivered.sum()).isEqualTo(1);
    assertThat(second.get().delivered.sum()).isZero();
  }
}
