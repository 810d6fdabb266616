package io.augstream.kafka;

/** The names of the record headers that mean something. All their values are text. */
public final class Headers {
  public static final String EPOCH = "epoch";

  /** In place of the pipeline's own. */
  public static final String SEED = "seed";

  /** Chooses among the pipelines that a job was given. */
  public static final String PIPELINE = "pipeline";

  public static final String SOURCE_PARTITION = "source-partition";
  public static final String SOURCE_OFFSET = "source-offset";

  /** A sample's place in its input record, from 0, rejections counted. */
  public static final String POSITION = "position";

  private Headers() {}
}
