package io.augstream.kafka.protocol;

/** The names of the record headers that mean something. All their values are text. */
public final class HeaderNames {
  public static final String EPOCH = "epoch";

  /** In place of the pipeline's own. */
  public static final String SEED = "seed";

  /** Chooses among the pipelines that a job was given. */
  public static final String PIPELINE = "pipeline";

  /** A loader's own name for its record. The job only passes it on. */
  public static final String REQUEST = "request";

  /** The partition of the output topic on which every sample of the record is answered. */
  public static final String REPLY_PARTITION = "reply-partition";

  /** Milliseconds after its timestamp by which a loader has sent a request again, or gone. */
  public static final String EXPIRES_AFTER = "expires-after";

  /** Marks a loader's question as to which pipelines the job has, and the answer. */
  public static final String DESCRIBE = "describe";

  /** Marks a reply that is a rejection, and names its fault. */
  public static final String REJECTED = "rejected";

  /** Marks a rejection whose cause is the whole request, so that other positions may never come. */
  public static final String REJECTED_REQUEST = "rejected-request";

  public static final String SOURCE_PARTITION = "source-partition";
  public static final String SOURCE_OFFSET = "source-offset";

  /** A sample's place in its input record, from 0, rejections counted. */
  public static final String POSITION = "position";

  private HeaderNames() {}
}
