package io.augstream.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.EncodedImage;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BatchingTest {
  private static List<Entry> entries(int count) {
    return new RandomSamples(1).next(count).stream().map(Entry::of).toList();
  }

  private static List<List<Sample>> records(Batching batching, List<Entry> entries, long epoch) {
    List<List<Sample>> records = new ArrayList<>();
    for (List<Entry> group : batching.groups(entries, epoch)) {
      batching.load(group, records::add, rejected -> {});
    }
    return records;
  }

  private static List<List<String>> ids(List<List<Sample>> records) {
    return records.stream().map(record -> record.stream().map(Sample::id).toList()).toList();
  }

  @Test
  void shufflesByEpochAndSeedButNotByListingOrder() {
    Batching batching = new Batching(32, 0, Limits.DEFAULT, Indexing.KEEP);
    List<Entry> entries = entries(70);
    List<Entry> relisted = new ArrayList<>(entries);
    Collections.reverse(relisted);
    List<List<String>> first = ids(records(batching, entries, 0));

    assertThat(first).extracting(List::size).containsExactly(32, 32, 6);
    assertThat(first.stream().flatMap(List::stream))
        .containsExactlyInAnyOrderElementsOf(entries.stream().map(Entry::id).toList());
    assertThat(ids(records(batching, relisted, 0))).isEqualTo(first);
    assertThat(ids(records(batching, entries, 1))).isNotEqualTo(first);
    assertThat(ids(records(new Batching(32, 1, Limits.DEFAULT, Indexing.KEEP), entries, 0)))
        .isNotEqualTo(first);
  }

  @Property(tries = 60, seed = "3")
  void recordsFitTheLimitAndDoNotDependOnIndexes(@ForAll long seed) {
    Limits limits = new Limits(1000, 8000 + new Random(seed).nextInt(30_000));
    List<Entry> entries = new RandomSamples(seed).next(30).stream().map(Entry::of).toList();
    List<List<Sample>> kept = records(new Batching(16, seed, limits, Indexing.KEEP), entries, 0);
    List<List<Sample>> bare = records(new Batching(16, seed, limits, Indexing.DROP), entries, 0);

    assertThat(ids(kept)).isEqualTo(ids(bare)).hasSizeGreaterThan(2).doesNotContain(List.of());
    assertThat(kept)
        .allSatisfy(
            record ->
                assertThat(BatchWriter.write(record).length)
                    .isLessThanOrEqualTo(limits.recordBytes()));
  }

  @Test
  void aSampleThatFitsNoRecordIsRejectedAlone() {
    List<Entry> group =
        Stream.of(100, 9000, 100)
            .map(bytes -> Entry.of(Sample.of("of " + bytes, EncodedImage.of(new byte[bytes]))))
            .toList();
    List<Sample> samples = new ArrayList<>();
    List<Outcome.Rejected> rejections = new ArrayList<>();
    new Batching(3, 0, new Limits(1, 10_000), Indexing.KEEP)
        .load(group, samples::addAll, rejections::add);

    assertThat(samples).extracting(Sample::id).containsExactly("of 100", "of 100");
    assertThat(rejections).extracting(Outcome.Rejected::id).containsExactly("of 9000");
    assertThat(rejections.get(0).reason()).contains("10000", "--max-record-bytes");
  }
}
