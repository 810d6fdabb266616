package io.augstream.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ArrayPoolTest {
  @Property(tries = 50, seed = "14")
  void noArrayIsLentTwiceAtOnce(@ForAll long seed, @ForAll boolean exact) {
    Random random = new Random(seed);
    ArrayPool pool = new ArrayPool(exact);
    Map<Integer, byte[]> lent = new HashMap<>();
    for (int step = 0; step < 300; step++) {
      int index = random.nextInt(20);
      lent.remove(index);
      if (random.nextBoolean()) {
        pool.takeBack(index);
        continue;
      }
      int length = random.nextInt(1, 5);
      byte[] array = pool.lend(index, length);
      assertThat(array.length).isBetween(length, exact ? length : 4);
      assertThat(lent.values()).noneMatch(other -> other == array);
      lent.put(index, array);
    }
  }

  @Test
  void oneSampleAfterAnotherGetsTheSameArray() {
    ArrayPool pool = new ArrayPool(true);
    byte[] first = pool.lend(0, 100);
    pool.takeBack(0);

    assertThat(pool.lend(1, 100)).isSameAs(first);
  }
}
