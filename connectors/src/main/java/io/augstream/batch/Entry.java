package io.augstream.batch;

import io.augstream.sample.BadSampleException;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import java.util.function.Function;

/** A sample that has been listed, but whose bytes have not been read. */
public interface Entry {
  String id();

  /**
   * Reads the sample's bytes, without decoding them. Safe to call from any thread.
   *
   * @throws BadSampleException if they can't be read, or would not fit a record
   */
  Sample load(Limits limits);

  /** A sample that is in memory already. */
  static Entry of(Sample sample) {
    return of(sample.id(), limits -> sample);
  }

  static Entry of(String id, Function<Limits, Sample> loader) {
    record Lazy(String id, Function<Limits, Sample> loader) implements Entry {
      @Override
      public Sample load(Limits limits) {
        return loader.apply(limits);
      }
    }
    return new Lazy(id, loader);
  }

  /** A sample that is known to be bad from its listing alone. */
  static Entry rejected(String id, BadSampleException reason) {
    return of(
        id,
        limits -> {
          throw reason;
        });
  }
}
