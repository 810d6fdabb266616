package io.augstream.benchmarks.bench;

import io.augstream.batch.Batching;
import io.augstream.batch.Entry;
import io.augstream.image.RgbImage;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Outcome;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A case's images, formed into records once, and handed out with an epoch never used before. */
final class RequestCycle {
  private final List<List<Sample>> records;
  private final long seed;
  private long epoch;
  private int cursor;

  private RequestCycle(List<List<Sample>> records, long seed) {
    this.records = records;
    this.seed = seed;
  }

  static RequestCycle of(Case workload, List<Sample> samples) {
    Batching batching = workload.batching();
    List<List<Sample>> records = new ArrayList<>();
    for (List<Entry> group : batching.groups(samples.stream().map(Entry::of).toList(), 0)) {
      if (workload.input().decoded()) {
        records.add(group.stream().map(entry -> entry.load(batching.limits())).toList());
      } else {
        batching.load(group, records::add, RequestCycle::refuse);
      }
    }
    return new RequestCycle(records, workload.parse().seed());
  }

  private static void refuse(Outcome.Rejected rejected) {
    throw new BadSampleException(rejected.fault(), rejected.id() + ": " + rejected.reason());
  }

  List<RgbImage> decodedPictures() {
    return records.stream()
        .flatMap(List::stream)
        .map(Sample::picture)
        .filter(RgbImage.class::isInstance)
        .map(RgbImage.class::cast)
        .toList();
  }

  /** The next record, going round and round. */
  Request next() {
    Request batch = new Request(records.get(cursor), seed, epoch);
    cursor = (cursor + 1) % records.size();
    epoch += cursor == 0 ? 1 : 0;
    return batch;
  }

  /** The next records, until they hold this many samples or have each come once. */
  List<Request> covering(int samples) {
    List<Request> batches = new ArrayList<>();
    for (int held = 0; held < samples && batches.size() < records.size(); ) {
      Request batch = next();
      batches.add(batch);
      held += batch.samples().size();
    }
    return batches;
  }

  /** Every record this many times over. */
  List<Request> passes(int count) {
    return Stream.generate(this::next).limit((long) count * records.size()).toList();
  }

  /** Goes to the start of an epoch. */
  void startAt(long newEpoch) {
    epoch = newEpoch;
    cursor = 0;
  }
}
