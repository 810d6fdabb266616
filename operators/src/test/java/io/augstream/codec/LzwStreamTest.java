package io.augstream.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Bytes;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LzwStreamTest {
  /** Few levels make long strings. Some writers clear a full table late, or never. */
  @Property(tries = 60, seed = "1")
  void expandsWhatWasCompressed(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] plain = new byte[1 + random.nextInt(200_000)];
    int levels = 1 << random.nextInt(9);
    for (int i = 0; i < plain.length; i++) {
      plain[i] = (byte) random.nextInt(levels);
    }
    int clearAt = List.of(300, 4094, 4096, 4097, 6000, Integer.MAX_VALUE).get(random.nextInt(6));
    assertThat(new LzwStream(compressed(plain, clearAt)).readAllBytes()).isEqualTo(plain);
  }

  /** Has no end code, which readers must do without. */
  private static Bytes compressed(byte[] plain, int clearAt) {
    StringBuilder bits = new StringBuilder("100000000");
    Map<Integer, Integer> table = new HashMap<>();
    int free = 258;
    for (int i = 0; i < plain.length; ) {
      int code = plain[i++] & 0xFF;
      while (i < plain.length && table.containsKey(code << 8 | (plain[i] & 0xFF))) {
        code = table.get(code << 8 | (plain[i++] & 0xFF));
      }
      append(bits, code, free);
      if (i < plain.length && free < 4096) {
        table.put(code << 8 | (plain[i] & 0xFF), free);
      }
      if (++free == clearAt) {
        append(bits, 256, free);
        table.clear();
        free = 258;
      }
    }
    bits.append("0".repeat(-bits.length() & 7));
    byte[] bytes = new byte[bits.length() / 8];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) Integer.parseInt(bits, 8 * i, 8 * i + 8, 2);
    }
    return Bytes.of(bytes);
  }

  private static void append(StringBuilder bits, int code, int free) {
    int width = free < 512 ? 9 : free < 1024 ? 10 : free < 2048 ? 11 : 12;
    bits.append(Integer.toBinaryString(code | (1 << width)).substring(1));
  }
}
