package io.augstream.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.augstream.image.Bytes;
import io.augstream.kafka.Duplicates;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.TopicReader;
import io.augstream.kafka.Topics;
import io.augstream.sample.BadSampleException;
import io.augstream.tensor.OutputFolder;
import io.augstream.tensor.TensorDocument;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "dump", description = "Writes an output topic to files, as apply would have.")
final class DumpCommand implements Callable<Integer> {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "TOPIC", description = "A topic that run has written.")
  private String name;

  @Parameters(index = "1", paramLabel = "OUT_DIR", description = "Where the files go.")
  private Path destination;

  @Mixin private BootstrapOption bootstrap;

  private long written;
  private long repeats;
  private long rejected;
  private long foreign;

  private interface RecordAction {
    void accept(Message message) throws IOException;
  }

  @Override
  public Integer call() throws IOException {
    try (Topics topics = bootstrap.connect();
        var reader = TopicReader.toEnd(topics, topics.require(name));
        Stop stop = Stop.onSignal();
        var folder = OutputFolder.open(destination)) {
      if (topics.isHeldUp(topics.require(name))) {
        spec.commandLine()
            .getErr()
            .println(
                "note: the end of "
                    + name
                    + " is left out, since a transaction is still open there");
      }
      writeSamples(reader, folder, stop);
      Optional<Topic> rejections = topics.find(Topic.rejectedOf(name));
      if (rejections.isPresent()) {
        try (var rejectionReader = TopicReader.toEnd(topics, rejections.get())) {
          writeRejections(rejectionReader, folder, stop);
        }
      }
      summarise(folder, stop.requested());
      if (foreign > 0) {
        throw CommandException.failed(
            "skipped %s records of %s that run did not write (is it the job's --to?)"
                .formatted(foreign, name));
      }
      return stop.requested() ? ExitStatus.INTERRUPTED : ExitStatus.DONE;
    }
  }

  /** A file's path depends on whether the topic has several epochs, so that is found out first. */
  private void writeSamples(TopicReader reader, OutputFolder folder, Stop stop) throws IOException {
    Set<Long> epochs = new HashSet<>();
    read(
        "epochs",
        reader,
        () -> stop.requested() || epochs.size() > 1,
        message -> document(message).ifPresent(document -> epochs.add(document.epoch())));
    reader.rewind();
    var duplicates = new Duplicates();
    read(
        "dump",
        reader,
        stop::requested,
        message -> {
          TensorDocument document = document(message).orElse(null);
          if (document == null) {
            foreign++;
          } else if (duplicates.isRepeat(message)) {
            repeats++;
          } else {
            if (epochs.size() > 1) {
              folder.write(document.epoch(), document.id(), message.valueOrEmpty());
            } else {
              folder.write(document.id(), message.valueOrEmpty());
            }
            written++;
          }
        });
  }

  private void writeRejections(TopicReader reader, OutputFolder folder, Stop stop)
      throws IOException {
    var duplicates = new Duplicates();
    read(
        "rejections",
        reader,
        stop::requested,
        message -> {
          try {
            if (!duplicates.isRepeat(message)) {
              folder.reject(JSON.readTree(message.valueOrEmpty()));
              rejected++;
            }
          } catch (JsonProcessingException notOurs) {
            foreign++;
          }
        });
  }

  private void read(String task, TopicReader reader, BooleanSupplier enough, RecordAction action)
      throws IOException {
    try (Progress progress = Progress.start(task, reader.span(), spec.commandLine().getErr())) {
      while (!reader.atEnd() && !enough.getAsBoolean()) {
        for (Message message : reader.poll()) {
          action.accept(message);
        }
        progress.reach(reader.passed());
      }
    }
  }

  private static Optional<TensorDocument> document(Message message) {
    try {
      return Optional.of(TensorDocument.read(Bytes.of(message.valueOrEmpty())));
    } catch (BadSampleException notOurs) {
      return Optional.empty();
    }
  }

  private void summarise(OutputFolder folder, boolean stopped) {
    var line = new StringBuilder(stopped ? "stopped after writing " : "wrote ");
    line.append(written).append(" samples to ").append(destination);
    if (folder.numbered() > 0) {
      line.append("; ")
          .append(folder.numbered())
          .append(" share an id with another, and end in ~N");
    }
    if (repeats > 0) {
      line.append("; dropped ").append(repeats).append(" that the job wrote twice");
    }
    if (rejected > 0) {
      line.append("; the job rejected ")
          .append(rejected)
          .append(", listed in ")
          .append(folder.rejectionsFile());
    }
    spec.commandLine().getOut().println(line);
  }
}
