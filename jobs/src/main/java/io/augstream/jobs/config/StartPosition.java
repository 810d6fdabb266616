package io.augstream.jobs.config;

/** Where a job with no saved state begins to read. */
public enum StartPosition {
  EARLIEST,
  /** After the last record that is there when the job is submitted. */
  LATEST
}
