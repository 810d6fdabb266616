package io.augstream.drills.traffic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An input record, and what must come of it.
 *
 * @param answers one for each sample, in order
 */
public record TestRecord(byte @Nullable [] value, String epoch, List<Answer> answers) {
  /** The key of every record, and so the id of one that is not a batch. */
  static final String KEY = "parcel";

  /** A sample's id, and the bytes that {@code apply} wrote for it: null if it must be rejected. */
  public record Answer(String id, byte @Nullable [] document) {}

  /** A record that is neither a batch nor an image. */
  public static TestRecord junk(byte @Nullable [] value) {
    return new TestRecord(value, "0", List.of(new Answer(KEY, null)));
  }

  /** This record under a header that is no number, so that all its samples are rejected. */
  public TestRecord withBadEpoch() {
    return new TestRecord(
        value, "soon", answers.stream().map(answer -> new Answer(answer.id, null)).toList());
  }

  /** This record where no answer may come. */
  public TestRecord unanswered() {
    return new TestRecord(value, epoch, List.of());
  }
}
