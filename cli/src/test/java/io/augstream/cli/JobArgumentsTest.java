package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.cli.job.DurationConverter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobArgumentsTest {
  @ParameterizedTest
  @CsvSource({"2, 2000", "0.25, 250", "1.5s, 1500", "250ms, 250", "2min, 120000", "1 h, 3600000"})
  void anAgeIsSecondsUnlessItSaysOtherwise(String text, long millis) {
    assertThat(new DurationConverter().convert(text)).hasMillis(millis);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0", "-1s", "soon", "5 frames", "99999999999999999999d"})
  void otherAgesAreRefused(String text) {
    assertThatThrownBy(() -> new DurationConverter().convert(text))
        .hasMessageContaining("such as 250ms");
  }

  @ParameterizedTest
  @CsvSource({
    "run cifar --state s, --state is not for a Flink cluster",
    "run cifar --with-broker, name a broker with --bootstrap",
    "ab cifar --until-end, stop the job with a savepoint",
    "ab cifar --json f, each worker's metrics",
    "run cifar --engine quick, quick",
    "ab cifar --b quick, quick",
    "run cifar --from a --to a, its own output",
    "apply cifar in out, Unmatched"
  })
  void jobJarRefusesBeforeItReachesForKafka(String call, String reason) {
    assertThatThrownBy(() -> ClusterMain.main(call.split(" "))).hasMessageContaining(reason);
  }
}
