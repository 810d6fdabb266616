package io.augstream.jobs.local;

/** Follows a running job, and may ask it to stop. Called several times a second, on one thread. */
public interface JobListener {
  /** Asks for a clean stop, with a last checkpoint. */
  boolean wantsStop();

  /**
   * Tells how many input records are checkpointed.
   *
   * @param total 0, as {@code done} is, for a job that has no end
   */
  default void progress(long done, long total) {}

  /** Tells of trouble that the job may yet get over. */
  default void notice(String line) {}
}
