package io.augstream.jobs.audit;

import io.augstream.primitive.ColorMatrix;
import io.augstream.step.Arguments;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A faulty step, whose draws depend on how often it has been called. */
public final class UnseededStep extends StepDeclaration {
  private static final AtomicInteger CALLS = new AtomicInteger();

  public UnseededStep() {
    super("unseeded", "Brightens by a count of its calls.", 1);
  }

  @Override
  protected Step configure(Arguments given) {
    return (draw, canvas) -> List.of(ColorMatrix.linear(1, CALLS.incrementAndGet()));
  }
}
