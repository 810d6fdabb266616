package io.augstream.benchmarks.bench;

import io.augstream.Engines;
import io.augstream.engine.Engine;

/**
 * The arms of a benchmark are named after engines. The arm {@code cuda} is timed to tensors on the
 * GPU, where a trainer wants them, and {@code cuda-to-host} with the copy that Kafka needs.
 */
public final class ArmNames {
  private static final String TO_HOST = "cuda-to-host";

  private ArmNames() {}

  /** The engine whose outputs stand for this arm's. */
  public static String engine(String arm) {
    return arm.equals(TO_HOST) ? Engines.CUDA : arm;
  }

  /** The engine to time. Pictures that come decoded are put on the GPU beforehand. */
  static Engine timed(String arm, RequestCycle records) {
    return arm.equals(Engines.CUDA)
        ? Engines.provider(arm).create(0, records.decodedPictures())
        : Engines.create(engine(arm));
  }
}
