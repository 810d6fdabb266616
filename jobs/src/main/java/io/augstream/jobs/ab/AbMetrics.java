package io.augstream.jobs.ab;

import io.augstream.benchmarks.method.AgreementTally;
import io.augstream.benchmarks.method.Timing;
import io.augstream.benchmarks.statistics.Ratio;
import io.augstream.jobs.metrics.Metrics;
import io.prometheus.client.Counter;
import io.prometheus.client.Gauge;
import io.prometheus.client.Histogram;
import java.util.Optional;
import java.util.function.Supplier;

/** The comparison's series. Those that concern the pair carry b's labels: b is what is judged. */
final class AbMetrics {
  private static final String[] LABELS = {"pipeline", "engine", "arm"};
  private static final Counter IMAGES =
      Metrics.counter("augstream_ab_images_total", "Images that an arm was timed on.", LABELS);
  private static final Histogram SECONDS =
      Histogram.build("augstream_ab_image_seconds", "An arm's time on one image.")
          .labelNames(LABELS)
          .exponentialBuckets(2.5e-5, Math.sqrt(2), 30)
          .register(Metrics.REGISTRY);
  private static final Counter MISMATCHES =
      Metrics.counter(
          "augstream_ab_mismatches_total", "Samples on which the arms disagreed.", LABELS);
  private static final Gauge LEVELS =
      Metrics.gauge(
          "augstream_ab_difference_levels",
          "The largest mean difference of two outputs, of 255.",
          LABELS);
  private static final Gauge RATIO =
      Metrics.gauge("augstream_ab_ratio", "Arm a's time over arm b's.", LABELS);
  private static final Gauge LOW =
      Metrics.gauge("augstream_ab_ratio_low", "The low end of its 95% interval.", LABELS);
  private static final Gauge HIGH =
      Metrics.gauge("augstream_ab_ratio_high", "The high end of its 95% interval.", LABELS);

  private final String[][] labels;

  /** The ratio is asked for at each scrape. */
  AbMetrics(ArmSpec a, ArmSpec b, Supplier<Optional<Ratio>> ratio) {
    labels = new String[][] {{a.pipeline(), a.engine(), "a"}, {b.pipeline(), b.engine(), "b"}};
    for (String[] arm : labels) {
      IMAGES.labels(arm).inc(0);
    }
    MISMATCHES.labels(labels[1]).inc(0);
    RATIO.setChild(Metrics.live(() -> ratio.get().map(Ratio::ratio).orElse(Double.NaN)), labels[1]);
    LOW.setChild(Metrics.live(() -> ratio.get().map(Ratio::low).orElse(Double.NaN)), labels[1]);
    HIGH.setChild(Metrics.live(() -> ratio.get().map(Ratio::high).orElse(Double.NaN)), labels[1]);
  }

  void timed(int arm, Timing timing) {
    IMAGES.labels(labels[arm]).inc((double) timing.images());
    for (int i = 0; i < timing.images(); i++) {
      SECONDS.labels(labels[arm]).observe(timing.wall() / 1e9 / timing.images());
    }
  }

  void compared(AgreementTally sample, AgreementTally all) {
    MISMATCHES.labels(labels[1]).inc((double) sample.failed());
    LEVELS.labels(labels[1]).set(all.worst().meanLevels());
  }
}
