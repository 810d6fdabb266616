package io.augstream.jobs.config;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Which of a topic's records a job takes.
 *
 * @param start where it begins if it has no saved state
 * @param maxAge records that are older when their turn comes are skipped; null to skip none
 */
public record Freshness(StartPosition start, @Nullable Duration maxAge) {
  public static final Freshness ANY = new Freshness(StartPosition.EARLIEST, null);
}
