package io.augstream.benchmarks.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  @Property(tries = 50, seed = "1")
  void everyArmHoldsEveryPlaceOnceInABlock(
      @ForAll @IntRange(min = 1, max = 4) int arms, @ForAll long seed) {
    List<List<Integer>> block = new Schedule(arms, seed).nextBlock();
    assertThat(block).hasSize(arms).isEqualTo(new Schedule(arms, seed).nextBlock());
    for (int place = 0; place < arms; place++) {
      int at = place;
      assertThat(block.stream().map(order -> order.get(at))).doesNotHaveDuplicates();
    }
  }

  @Test
  void costOfGoingFirstCancelsEvenBetweenUnequalSamples() {
    Schedule schedule = new Schedule(2, 0);
    List<Round> rounds = new ArrayList<>();
    for (int block = 0; block < 4; block++) {
      for (List<Integer> order : schedule.nextBlock()) {
        long work = 1000L * (1 + rounds.size());
        rounds.add(
            Round.play(
                order,
                arm ->
                    Timing.NONE.within(work * (arm == 0 ? 3 : 1) * (arm == order.get(0) ? 2 : 1))));
      }
    }
    assertThat(Round.blockRatios(rounds, 0, 1))
        .containsExactly(new double[] {3, 3, 3, 3}, within(1e-9));
  }
}
