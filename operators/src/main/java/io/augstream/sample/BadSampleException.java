package io.augstream.sample;

import java.util.Objects;

/**
 * Rejects the sample at hand, and only that one. The message is shown to the user as the reason.
 */
public final class BadSampleException extends RuntimeException {

  private final Fault fault;

  public BadSampleException(Fault fault, String reason) {
    super(reason, null, false, false);
    this.fault = fault;
  }

  public Fault fault() {
    return fault;
  }

  public String reason() {
    return Objects.requireNonNull(getMessage());
  }
}
