package io.augstream.jobs.audit;

import io.augstream.agreement.Distance;
import io.augstream.report.Reports;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A failed audit, with all that is needed to redo it. It is stored as JSON, with bytes in Base64.
 *
 * @param batch a tar of the sample's original bytes, or of its whole record where steps mix; null
 *     if it did not fit
 * @param document what the job emitted; null if it did not fit
 */
public record FailureReport(
    int format,
    Finding finding,
    Recipe recipe,
    byte @Nullable [] batch,
    byte @Nullable [] document) {
  public static final int FORMAT = 1;

  /** What was wrong. The pipeline is named as in the metrics. */
  public record Finding(
      String id,
      String pipeline,
      String engine,
      String reference,
      List<String> checks,
      String reason,
      Distance distance) {}

  /**
   * How the sample was made.
   *
   * @param position the sample's in the batch
   */
  public record Recipe(String resolvedPipeline, long seed, long epoch, int position) {}

  /** Empty if these bytes are anything but a report of this format. */
  public static Optional<FailureReport> read(byte[] json) {
    try {
      return Optional.ofNullable(Reports.JSON.readValue(json, FailureReport.class))
          .filter(
              report -> report.format == FORMAT && report.finding != null && report.recipe != null);
    } catch (IOException notOurs) {
      return Optional.empty();
    }
  }

  /** Leaves out the document, which a replay can make again, and then the batch, until it fits. */
  byte[] writeWithin(int bytes) throws IOException {
    byte[] json = Reports.JSON.writeValueAsBytes(this);
    if (json.length <= bytes || batch == null) {
      return json;
    }
    return new FailureReport(format, finding, recipe, document == null ? null : batch, null)
        .writeWithin(bytes);
  }
}
