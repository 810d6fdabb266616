package io.augstream.drills.traffic;

import java.util.Locale;

/**
 * The answers to a sender's samples so far.
 *
 * @param equal samples whose output had {@code apply}'s bytes
 * @param rejected samples that were rejected, as they had to be
 * @param repeated right answers that had come before
 * @param wrong any other record: other bytes, another id, or one that nobody asked for
 */
public record AnswerCounts(long sent, long equal, long rejected, long repeated, long wrong) {
  public long answered() {
    return equal + rejected;
  }

  public long missing() {
    return sent - answered();
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%,d sent: %,d equal to apply, %,d rightly rejected, %,d missing, %,d repeated, %,d wrong",
        sent,
        equal,
        rejected,
        missing(),
        repeated,
        wrong);
  }
}
