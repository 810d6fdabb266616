package io.augstream.benchmarks.method;

import io.augstream.agreement.Agreement;
import io.augstream.agreement.Distance;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What comparing two arms' outputs has shown so far.
 *
 * @param compared samples, rejected ones included
 * @param failed samples on which the arms disagreed
 * @param failures the first few of those, each with its reason
 * @param worst the largest distances seen
 */
public record AgreementTally(long compared, long failed, List<String> failures, Distance worst) {
  public static final AgreementTally NONE = new AgreementTally(0, 0, List.of(), Distance.NONE);

  private static final int FAILURES_KEPT = 5;

  /** The gate after one sample. */
  public static AgreementTally of(String id, Agreement agreement) {
    List<String> failures =
        agreement.agrees() ? List.of() : List.of(id + ": " + agreement.reason());
    return new AgreementTally(1, failures.size(), failures, agreement.distance());
  }

  public AgreementTally plus(AgreementTally other) {
    return new AgreementTally(
        compared + other.compared,
        failed + other.failed,
        Stream.concat(failures.stream(), other.failures.stream()).limit(FAILURES_KEPT).toList(),
        worst.max(other.worst));
  }

  public boolean passed() {
    return failed == 0;
  }

  public String describeWorst() {
    return String.format(
        Locale.ROOT,
        "outputs differ by at most %.2f levels in an image's mean, %d in one element, and %.2f"
            + " pixels of offset",
        worst.meanLevels(),
        worst.maxLevels(),
        worst.shiftPixels());
  }
}
