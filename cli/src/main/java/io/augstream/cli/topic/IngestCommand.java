package io.augstream.cli.topic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.augstream.batch.BatchWriter;
import io.augstream.batch.Batching;
import io.augstream.batch.Entry;
import io.augstream.batch.Indexing;
import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.console.ProgressDisplay;
import io.augstream.cli.console.RejectionLog;
import io.augstream.cli.console.StopSignal;
import io.augstream.cli.console.Subcommand;
import io.augstream.cli.option.BatchOptions;
import io.augstream.cli.option.Converters;
import io.augstream.cli.option.InputOptions;
import io.augstream.cli.option.LimitOptions;
import io.augstream.cli.option.ThreadsOption;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Retention;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.client.TopicWriter;
import io.augstream.kafka.protocol.HeaderNames;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.function.Failable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "ingest",
    description = "Sends images to a Kafka topic in batches, shuffled afresh each epoch.")
public final class IngestCommand extends Subcommand {
  /** More than a record's framing and headers take, the pipeline's name aside. */
  private static final int ENVELOPE_BYTES = 256;

  @Parameters(paramLabel = "INPUT", description = InputOptions.INPUT)
  private Path input;

  @Option(
      names = "--topic",
      paramLabel = "TOPIC",
      required = true,
      description = "Created if need be.")
  private String name;

  @Option(
      names = "--epochs",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "How often to send everything, from epoch 0 (default: ${DEFAULT-VALUE}).")
  private int epochs = 1;

  @Option(
      names = "--pipeline",
      paramLabel = "NAME",
      description = "Which of the job's pipelines to ask for (default: its first).")
  private String pipeline = "";

  @Option(
      names = "--partitions",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "Of the topic, if it is created (default: ${DEFAULT-VALUE}).")
  private int partitions = Topics.INPUT_PARTITIONS;

  @Option(
      names = "--no-seek-index",
      description = "Send no seek indexes: outputs are the same, but slower.")
  private boolean noSeekIndex;

  @Mixin private BatchOptions batchOptions;
  @Mixin private ThreadsOption threads;
  @Mixin private InputOptions inputOptions;
  @Mixin private BootstrapOption bootstrap;
  @Mixin private LimitOptions limitOptions;

  private final AtomicLong images = new AtomicLong();
  private final AtomicLong records = new AtomicLong();
  private final Set<String> rejected = ConcurrentHashMap.newKeySet();

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    Limits limits = limitOptions.limits();
    List<Entry> listed = inputOptions.open(input).entries();
    boolean stopped;
    try (Topics topics = bootstrap.connect()) {
      Topic topic = topics.ensure(name, partitions, limits, err()::println);
      Batching batching =
          batchOptions.batching(fitting(topic, limits), noSeekIndex ? Indexing.DROP : Indexing.ADD);
      if (topic.expires()) {
        Retention.keepInput(topics, topic, err()::println);
      }
      var indexes = new IndexCache(epochs > 1 ? Runtime.getRuntime().maxMemory() / 4 : 0);
      List<Entry> entries = listed.stream().map(indexes::recalling).toList();
      try (StopSignal stop = StopSignal.onSignal();
          var writer = new TopicWriter(topics, topic);
          ProgressDisplay progress =
              ProgressDisplay.start("ingest", (long) entries.size() * epochs, err())) {
        for (int epoch = 0; epoch < epochs && !stop.requested(); epoch++) {
          String header = Integer.toString(epoch);
          threads.share(
              batching.groups(entries, epoch),
              stop,
              groups -> {
                for (List<Entry> group; (group = groups.get()) != null; ) {
                  batching.load(
                      group,
                      record -> {
                        record.forEach(indexes::remember);
                        send(record, header, writer);
                      },
                      this::reject);
                  progress.advance(group.size());
                }
              });
        }
        writer.flush();
        stopped = stop.requested();
      }
      // A loader may have found the topic still empty, just before the first record came.
      Retention.keepInput(topics, topic, err()::println);
      Retention.warnOfExpiry(topics, topic, err()::println);
    }
    String verb = stopped ? "stopped after sending" : "sent";
    String lost = rejected.isEmpty() ? "" : "; " + rejected.size() + " rejected";
    out().printf("%s %s images in %s records to %s%s%n", verb, images, records, name, lost);
    if (stopped) {
      return ExitStatus.INTERRUPTED;
    }
    return rejected.isEmpty() ? ExitStatus.DONE : ExitStatus.REJECTIONS;
  }

  private void send(List<Sample> record, String epoch, TopicWriter writer) {
    Message message =
        Message.of(name, null, BatchWriter.write(record)).withHeader(HeaderNames.EPOCH, epoch);
    Failable.accept(
        writer::send,
        pipeline.isEmpty() ? message : message.withHeader(HeaderNames.PIPELINE, pipeline));
    images.addAndGet(record.size());
    records.incrementAndGet();
  }

  /** All are listed, each once, since they reach no topic. */
  private void reject(Outcome.Rejected rejection) {
    if (rejected.add(rejection.id())) {
      err().println(RejectionLog.line(rejection));
    }
  }

  private Limits fitting(Topic topic, Limits limits) {
    int room = topic.maxMessageBytes() - ENVELOPE_BYTES - pipeline.getBytes(UTF_8).length;
    if (room >= limits.recordBytes()) {
      return limits;
    }
    err()
        .printf(
            "note: the topic %s takes records of %s bytes at most (its max.message.bytes), so batches"
                + " are cut to that, and a larger image is rejected%n",
            name, topic.maxMessageBytes());
    return new Limits(limits.pixels(), room);
  }
}
