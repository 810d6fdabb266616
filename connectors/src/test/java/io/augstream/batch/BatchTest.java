package io.augstream.batch;

import static io.augstream.batch.Tars.JPEG;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.sample.Annotations;
import io.augstream.sample.Sample;
import io.augstream.sample.Segment;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BatchTest {
  @Property(tries = 100, seed = "1")
  void readsBackExactlyWhatWasWritten(@ForAll long seed) {
    List<Sample> samples = new RandomSamples(seed).next(5);
    byte[] tar = BatchWriter.write(samples);
    Batch batch = Batch.read(Bytes.of(tar), "record");

    assertThat(batch.refusals()).isEmpty();
    assertThat(batch.samples())
        .usingRecursiveComparison()
        .withEqualsForType(Bytes::equals, Bytes.class)
        .withEqualsForType(Float::equals, Float.class)
        .isEqualTo(samples);
    assertThat((long) tar.length)
        .isEqualTo(samples.stream().mapToLong(BatchWriter::bytes).sum() + BatchWriter.END_BYTES);
    assertThat(BatchWriter.image(batch.samples().get(0)).bytes().array()).isSameAs(tar);
  }

  @Test
  void anotherReaderOpensWhatWasWritten() throws IOException {
    Sample sample = Sample.of("a", EncodedImage.of(JPEG)).with(Annotations.ofLabel(7));
    Map<String, byte[]> members = new HashMap<>();
    try (var tar =
        new TarArchiveInputStream(new ByteArrayInputStream(BatchWriter.write(List.of(sample))))) {
      for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
        assertThat(entry.isCheckSumOK()).isTrue();
        members.put(entry.getName(), tar.readAllBytes());
      }
    }
    assertThat(members).containsOnlyKeys("000000000.json", "000000000.cls", "000000000.jpg");
    assertThat(members.get("000000000.jpg")).isEqualTo(JPEG);
    assertThat(members.get("000000000.cls")).containsExactly('7');
  }

  @ParameterizedTest
  @ValueSource(ints = {TarArchiveOutputStream.LONGFILE_POSIX, TarArchiveOutputStream.LONGFILE_GNU})
  void readsLongAndAccentedNames(int mode) {
    String stem = "v1.2/" + "\u00e9".repeat(150);
    Batch batch = new Tars(mode).add(stem + ".jpg", JPEG).add("b.jpg", JPEG).read();
    assertThat(batch.samples()).extracting(Sample::id).containsExactly(stem, "b");
  }

  @Test
  void groupsByStemAndPassesOverStrays() {
    Batch batch =
        new Tars()
            .add("./", "")
            .add("./a.JPG", JPEG)
            .add("./._a.jpg", "resource fork")
            .add("README.txt", "hello")
            .add("b.image", JPEG)
            .add("./a.cls", "\uFEFF 4\r\n")
            .add("./a.depth.png", "another picture")
            .add("./a.mask.png", "ids")
            .link("c.jpg", "b.image")
            .add("a.jpg", JPEG)
            .read();

    assertThat(batch.refusals()).isEmpty();
    assertThat(batch.samples()).extracting(Sample::id).containsExactly("a", "b", "c", "a");
    assertThat(batch.samples()).extracting(Sample::picture).containsOnly(EncodedImage.of(JPEG));
    assertThat(batch.samples().get(0).annotations().label()).isEqualTo(4);
    assertThat(batch.samples().get(0).annotations().mask().length()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          b.json | {"id": "mine", "label": "cat"}   | mine | label must be a whole number
          b.json | {"label": 1.5}                   | b    | label must be a whole number
          b.json | {"label": 1, "label": 2}         | b    | Duplicate field
          b.json | {"id": "mine", "boxes": [[1, 2   | mine | line 1
          b.json | {"boxes": [1, 2, 3, 4]}          | b    | each box must be a list
          b.json | {"boxes": [[1, "NA", 3, 4]]}     | b    | made of numbers
          b.json | {"repeat": -1}                   | b    | repeat must be from 0
          b.json | {"segments": [{"counts": "!"}]}  | b    | run lengths
          b.json | {} {}                            | b    | nothing after it
          b.json | []                               | b    | must be an object
          b.json | ''                               | b    | must be an object
          b.cls  | cat                              | b    | b.cls does not hold a whole number
          b.png  | another                          | b    | share a stem
          b.jpg  | again                            | b    | b.jpg twice
          """)
  void aBadMemberRejectsItsSampleAlone(String name, String content, String id, String reason) {
    Batch batch =
        new Tars()
            .add("a.jpg", JPEG)
            .add("b.jpg", JPEG)
            .add(name, content)
            .add("c.jpg", JPEG)
            .read();

    assertThat(batch.samples()).extracting(Sample::id).containsExactly("a", "c");
    assertThat(batch.position(1)).isEqualTo(2);
    assertThat(batch.refusals()).extracting(Batch.Refusal::position).containsExactly(1);
    assertThat(batch.refusals().get(0).rejection().id()).isEqualTo(id);
    assertThat(batch.refusals().get(0).rejection().reason()).contains(reason);
  }

  @Test
  void readsJsonAsPeopleWriteIt() {
    String json =
        "\uFEFF{\"id\": 12, // a number\r\n \"label\": 3.0, \"keypoints\": [[1e-1, 2, 1, 3, 4, 0]],"
            + " \"segments\": null, \"width\": 5.50, \"note\": null,}";
    Sample sample = new Tars().add("a.jpg", JPEG).add("a.json", json).read().samples().get(0);

    assertThat(sample.id()).isEqualTo("12");
    assertThat(sample.annotations().label()).isEqualTo(3);
    assertThat(sample.annotations().keypoints())
        .isDeepEqualTo(new float[][][] {{{0.1f, 2, 1}, {3, 4, 0}}});
    assertThat(sample.extra()).isEqualTo("{\"width\":5.50,\"note\":null}");
  }

  @Test
  void unpacksCocosRunLengths() {
    // 100 is 4 + 3 * 32, so "T3"; the fourth run is written as 2 - 5 = -3, "M"; the fifth as 0.
    String json = "{\"segments\": [{\"size\": [10, 12], \"counts\": \"T355M0\"}]}";
    Sample sample = new Tars().add("a.jpg", JPEG).add("a.json", json).read().samples().get(0);

    Segment.Runs runs = (Segment.Runs) sample.annotations().segments().get(0);
    assertThat(runs.size()).isEqualTo(new Size(12, 10));
    assertThat(runs.counts()).containsExactly(100, 5, 5, 2, 5);
  }

  @Test
  void aBareImageTakesTheRecordsId() {
    assertThat(Batch.read(Bytes.of(JPEG), "key").samples())
        .containsExactly(Sample.of("key", EncodedImage.of(JPEG)));
  }

  @Test
  void aRecordWithNoSampleIsRefused() {
    for (byte[] value : List.of(new byte[0], new byte[] {'h', 'i'}, new Tars().bytes())) {
      Batch batch = Batch.read(Bytes.of(value), "key");
      assertThat(batch.samples()).isEmpty();
      assertThat(batch.refusals()).extracting(each -> each.rejection().id()).containsExactly("key");
    }
  }

  @Test
  void aCutNeverGivesASampleThatLacksAMember() {
    List<Sample> samples = new RandomSamples(5).next(3);
    byte[] tar = BatchWriter.write(samples);
    for (int length = 0; length < tar.length; length += 32) {
      List<Sample> read = Batch.read(new Bytes(tar, 0, length), "record").samples();
      assertThat(BatchWriter.write(read))
          .isEqualTo(BatchWriter.write(samples.subList(0, read.size())));
    }
  }

  @Property(tries = 2000, seed = "2")
  void damageIsAlwaysAnsweredAndNeverThrown(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] tar =
        random.nextBoolean()
            ? BatchWriter.write(new RandomSamples(seed).next(2))
            : new Tars()
                .add("\u00e9.jpg", JPEG)
                .add("\u00e9.json", "{\"a\":[1]}")
                .link("b.jpg", "x")
                .bytes();
    for (int i = 0; i < 12; i++) {
      tar[random.nextInt(Math.min(tar.length, 512 << random.nextInt(6)))] = (byte) random.nextInt();
      tar[512 + random.nextInt(200)] = (byte) "{}[],:\"0 9-e".charAt(random.nextInt(12));
      Batch batch = Batch.read(new Bytes(tar, 0, tar.length - random.nextInt(2000)), "record");
      assertThat(batch.samples().size() + batch.refusals().size()).isPositive();
    }
  }
}
