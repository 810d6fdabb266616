package io.augstream.jobs.augment;

import io.augstream.kafka.Message;
import io.augstream.kafka.protocol.InputRecord;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.util.Collector;

/** Decodes each record, and hands it to the worker of the pipeline that it names. */
final class AugmentFunction extends RichFlatMapFunction<Message, Message> {
  private static final long serialVersionUID = 1;

  private final AugmentJob job;
  private final String group;
  private final byte[] pipelineList;

  @SuppressWarnings("NullAway.Init") // Flink calls open() first.
  private transient Map<String, RecordHandler> workers;

  AugmentFunction(AugmentJob job, String group) {
    this.job = job;
    this.group = group;
    pipelineList = PipelineList.json(job.pipelines());
  }

  @Override
  public void open(OpenContext context) {
    int gpu = job.gpus().of(getRuntimeContext());
    workers = new LinkedHashMap<>();
    for (NamedPipeline pipeline : job.pipelines()) {
      workers.put(pipeline.name(), new RecordHandler(pipeline, job, group, gpu));
    }
  }

  @Override
  public void flatMap(Message message, Collector<Message> out) {
    long start = System.nanoTime();
    InputRecord request = InputRecord.decode(message, job.limits());
    request.route(job.outputs().samples());
    if (request.asksForPipelines()) {
      try {
        out.collect(request.reply(job.outputs().samples(), pipelineList));
        return;
      } catch (BadSampleException unsendable) {
        request.refuse(unsendable);
      }
    }
    RecordHandler first = workers.values().iterator().next();
    RecordHandler worker =
        request.pipeline().isEmpty() ? first : workers.get(request.pipeline().get());
    if (worker == null) {
      request.refuse(
          new BadSampleException(
              Fault.BAD_RECORD,
              "the record names the pipeline '%s', and this job has only %s"
                  .formatted(
                      StringUtils.abbreviate(request.pipeline().orElseThrow(), 100),
                      String.join(", ", workers.keySet()))));
      // The record's own word would be a new series for every misspelling.
      worker = first;
    }
    worker.answer(request, System.nanoTime() - start, out);
  }

  @Override
  public void close() {
    if (workers != null) {
      workers.values().forEach(RecordHandler::close);
    }
  }
}
