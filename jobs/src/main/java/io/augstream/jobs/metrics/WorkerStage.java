package io.augstream.jobs.metrics;

import java.util.Locale;

/** The parts of a worker's time on one image. */
public enum WorkerStage {
  /** Its share of taking the record apart. */
  PARSE,
  DRAW,
  DECODE,
  AUGMENT,
  TARGETS,
  /** Writing the safetensors document. */
  ENCODE;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
