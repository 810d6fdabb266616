package io.augstream.benchmarks.method;

import io.augstream.step.Draw;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.ListSampler;

/**
 * The order in which arms take their turns. Rounds come in blocks, within which every arm holds
 * every place once, so that whatever going first gains or loses cancels in a block's ratio.
 */
public final class Schedule {
  private final int arms;
  private final Draw draw;

  public Schedule(int arms, long seed) {
    this.arms = arms;
    draw = Draw.seeded(seed);
  }

  /** The next block: for each of its rounds, the arms in their order. */
  public List<List<Integer>> nextBlock() {
    List<Integer> order =
        IntStream.range(0, arms).boxed().collect(Collectors.toCollection(ArrayList::new));
    ListSampler.shuffle(draw, order);
    List<List<Integer>> rounds = new ArrayList<>();
    for (int round = 0; round < arms; round++) {
      rounds.add(List.copyOf(order));
      Collections.rotate(order, 1);
    }
    return rounds;
  }
}
