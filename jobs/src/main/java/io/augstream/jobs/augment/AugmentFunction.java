package io.augstream.jobs.augment;

import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.input.StaleRecords;
import io.augstream.kafka.Message;
import io.augstream.kafka.protocol.HeaderNames;
import io.augstream.kafka.protocol.InputRecord;
import io.augstream.kafka.protocol.Replies;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.util.Collector;

/** Decodes each record, and hands it to the handler of the pipeline that it names. */
final class AugmentFunction extends RichFlatMapFunction<Message, Message> {
  private static final long serialVersionUID = 1;

  private final AugmentJob job;
  private final JobSettings settings;
  private final byte[] pipelineList;
  private transient long startedMillis;

  @SuppressWarnings("NullAway.Init") // Flink calls open() first.
  private transient Map<String, RecordHandler> handlers;

  AugmentFunction(AugmentJob job, JobSettings settings) {
    this.job = job;
    this.settings = settings;
    pipelineList = NamedPipeline.describe(job.pipelines());
  }

  @Override
  public void open(OpenContext context) {
    startedMillis = System.currentTimeMillis();
    int gpu = job.gpus().of(getRuntimeContext());
    handlers = new LinkedHashMap<>();
    for (NamedPipeline pipeline : job.pipelines()) {
      handlers.put(
          pipeline.name(), new RecordHandler(pipeline, job.worker(), gpu, settings.status().get()));
    }
  }

  @Override
  public void flatMap(Message message, Collector<Message> out) {
    long start = System.nanoTime();
    Replies replies = Replies.to(InputRecord.decode(message, job.worker().limits()), job.outputs());
    if (replies.asksForPipelines()) {
      try {
        out.collect(replies.pipelines(pipelineList));
        return;
      } catch (BadSampleException unsendable) {
        replies = replies.refusing(unsendable);
      }
    }
    // Judged at the start and not now, so that a loader whose clock is behind is still served.
    if (replies.hadExpired(startedMillis)) {
      StaleRecords.countSkipped(settings);
      return;
    }
    String first = job.pipelines().get(0).name();
    String name = message.header(HeaderNames.PIPELINE).orElse(first);
    if (!handlers.containsKey(name)) {
      String reason =
          "the record names the pipeline '%s', and this job has only %s"
              .formatted(StringUtils.abbreviate(name, 100), String.join(", ", handlers.keySet()));
      replies = replies.refusing(new BadSampleException(Fault.BAD_RECORD, reason));
      name = first; // the record's own word would be a new series for every misspelling
    }
    Objects.requireNonNull(handlers.get(name)).answer(replies, System.nanoTime() - start, out);
  }

  @Override
  public void close() {
    if (handlers != null) {
      handlers.values().forEach(RecordHandler::close);
    }
  }
}
