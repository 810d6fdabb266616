package io.augstream.jobs.ab;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.agreement.Agreement;
import io.augstream.agreement.Check;
import io.augstream.benchmarks.method.AgreementTally;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Limits;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AbResultsTest {
  @Test
  void armsThatDisagreeGetNoSpeedFigure() {
    Pipeline pipeline = Pipelines.parse("scored", "steps: [random_horizontal_flip]");
    AbResults results =
        new AbResults(
            ArmSpec.of(pipeline, "native"),
            ArmSpec.of(pipeline, "fused"),
            Limits.DEFAULT,
            Duration.ZERO);
    IntStream.range(0, 20).forEach(block -> results.paired(2));
    assertThat(results.summary().headline()).endsWith("2.00x (2.00 to 2.00), faster");

    results.compared(AgreementTally.of("cat", Agreement.failed(Check.SHIFT, "is offset")));
    assertThat(results.summary().ratio()).isNull();
    assertThat(results.summary().headline()).contains("no speed figure", "cat: shift");
  }
}
