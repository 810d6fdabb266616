package io.augstream.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Size;
import org.junit.jupiter.api.Test;

class PooledMatTest {
  @Test
  void reusesItsMemoryForSmallerShapes() {
    try (PooledMat pool = new PooledMat()) {
      long address = pool.rgb(new Size(100, 100)).data().address();
      pool.trim();
      assertThat(pool.rgb(new Size(30, 70)).data().address()).isEqualTo(address);
    }
  }

  @Test
  void givesBackWhatAHugeImageTook() {
    try (PooledMat pool = new PooledMat()) {
      pool.rgb(new Size(6000, 6000));
      pool.rgb(new Size(10, 10));
      assertThat(pool.bytes(0).capacity()).isLessThan(1000);
      pool.rgb(new Size(6000, 6000));
      var memory = pool.bytes(0);
      pool.trim();
      assertThat(memory.isNull()).isTrue();
    }
  }
}
