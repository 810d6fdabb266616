package io.augstream.sample;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HalvesTest {
  @Test
  void everyFloat16SurvivesTheRoundTrip() {
    for (int magnitude = 0; magnitude <= 0x7C00; magnitude++) {
      assertThat(Halves.toFloat16(Halves.fromFloat16(magnitude))).isEqualTo((short) magnitude);
    }
  }

  @Test
  void knownValuesRoundToEven() {
    assertThat(Halves.toFloat16(-2)).isEqualTo((short) 0xC000);
    assertThat(Halves.toFloat16(1 + 0x1p-11f)).isEqualTo((short) 0x3C00);
    assertThat(Halves.toFloat16(1 + 3 * 0x1p-11f)).isEqualTo((short) 0x3C02);
    assertThat(Halves.toFloat16(65520)).isEqualTo((short) 0x7C00);
    assertThat(Halves.toBfloat16(1 + 0x1p-8f)).isEqualTo((short) 0x3F80);
    assertThat(Halves.toBfloat16(1 + 3 * 0x1p-8f)).isEqualTo((short) 0x3F82);
  }
}
