package io.augstream.jobs.ab;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.agreement.Agreement;
import io.augstream.agreement.Check;
import io.augstream.benchmarks.method.Gate;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Limits;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScoreboardTest {
  @Test
  void armsThatDisagreeGetNoSpeedFigure() {
    Pipeline pipeline = Pipelines.parse("scored", "steps: [random_horizontal_flip]");
    Scoreboard scoreboard =
        new Scoreboard(
            Side.of(pipeline, "native"), Side.of(pipeline, "fused"), Limits.DEFAULT, Duration.ZERO);
    IntStream.range(0, 20).forEach(block -> scoreboard.paired(2));
    assertThat(scoreboard.standing().headline()).endsWith("2.00x (2.00 to 2.00), faster");

    scoreboard.compared(Gate.of("cat", Agreement.failed(Check.SHIFT, "is offset")));
    assertThat(scoreboard.standing().ratio()).isNull();
    assertThat(scoreboard.standing().headline()).contains("no speed figure", "cat: shift");
  }
}
