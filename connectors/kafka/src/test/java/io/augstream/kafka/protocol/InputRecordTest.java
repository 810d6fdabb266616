package io.augstream.kafka.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.batch.BatchWriter;
import io.augstream.codec.ImageFiles;
import io.augstream.image.EncodedImage;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.kafka.Message;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputRecordTest {
  private static final byte[] IMAGE = ImageFiles.png(RgbImage.black(new Size(2, 2)));

  private static Message record(int partition, long offset, String key, byte[] value) {
    return Message.of(
        new ConsumerRecord<>(
            "in", partition, offset, key == null ? null : key.getBytes(UTF_8), value));
  }

  private static InputRecord decode(Message message) {
    return InputRecord.decode(message, Limits.DEFAULT);
  }

  private static byte[] batch(String... ids) {
    return BatchWriter.write(
        Stream.of(ids).map(id -> Sample.of(id, EncodedImage.of(IMAGE))).toList());
  }

  @Test
  void bareImageIsNamedByItsKeyOrElseItsPlace() {
    assertThat(decode(record(3, 17, "café", IMAGE)).request(0).samples())
        .extracting(Sample::id)
        .containsExactly("café");
    assertThat(decode(record(3, 17, null, IMAGE)).request(0).samples())
        .extracting(Sample::id)
        .containsExactly("3-17");
  }

  @Test
  void unstatedEpochsDifferBetweenRecordsAndFromStatedOnes() {
    Set<Long> epochs = new HashSet<>();
    for (int partition = 0; partition < 20; partition++) {
      for (long offset : new long[] {0, 1, 2, 19, 1L << 32, (1L << 40) - 1}) {
        epochs.add(decode(record(partition, offset, "camera", IMAGE)).epoch());
      }
    }
    assertThat(epochs).hasSize(120).allMatch(epoch -> epoch > Integer.MAX_VALUE);
  }

  @Test
  void lastHeaderOfANameCounts() {
    Message plain = record(0, 0, null, IMAGE);
    InputRecord request =
        decode(plain.withHeader("epoch", "1").withHeader("epoch", " 7\n").withHeader("seed", "-3"));

    assertThat(request.epoch()).isEqualTo(7);
    assertThat(request.request(5).seed()).isEqualTo(-3);
    assertThat(decode(plain).request(5).seed()).isEqualTo(5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1.5", "\0\0\0\1", "99999999999999999999"})
  void unreadableHeaderRefusesEverySampleByName(String epoch) {
    InputRecord request = decode(record(0, 0, null, batch("a", "b")).withHeader("epoch", epoch));

    assertThat(request.request(0).samples()).isEmpty();
    assertThat(request.refusals())
        .extracting(refusal -> refusal.position() + refusal.rejection().id())
        .containsExactly("0a", "1b");
    assertThat(request.refusals().get(0).rejection().reason()).contains("header epoch");
  }

  @Test
  void recordOverTheLimitIsRefused() {
    InputRecord request = InputRecord.decode(record(0, 0, null, batch("a")), new Limits(100, 1000));

    assertThat(request.request(0).samples()).isEmpty();
    assertThat(request.refusals().get(0).rejection().fault()).isEqualTo(Fault.TOO_LARGE);
  }
}
