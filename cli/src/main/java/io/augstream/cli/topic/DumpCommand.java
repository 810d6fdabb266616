package io.augstream.cli.topic;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.augstream.cli.console.CommandException;
import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.console.ProgressDisplay;
import io.augstream.cli.console.StopSignal;
import io.augstream.cli.console.Subcommand;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.client.TopicReader;
import io.augstream.kafka.protocol.DuplicateFilter;
import io.augstream.kafka.protocol.HeaderNames;
import io.augstream.tensor.OutputFolder;
import io.augstream.tensor.TensorDocument;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "dump", description = "Writes an output topic to files, as apply would have.")
public final class DumpCommand extends Subcommand {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Parameters(index = "0", paramLabel = "TOPIC", description = "A topic that run has written.")
  private String name;

  @Parameters(index = "1", paramLabel = "OUT_DIR", description = "Where the files go.")
  private Path destination;

  @Mixin private BootstrapOption bootstrap;

  private long rejected;
  private long foreign;
  private long replies;

  /** A topic that ingest took over from loaders still holds their last replies. */
  private boolean withReplies;

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    try (Topics topics = bootstrap.connect();
        StopSignal stop = StopSignal.onSignal()) {
      Topic topic = topics.require(name);
      noteGaps(topics, topic);
      try (SampleFiles files = writeSamples(topics, topic, stop)) {
        foreign = files.foreign.get();
        Optional<Topic> rejections = topics.find(Topic.rejectedOf(name));
        if (rejections.isPresent()) {
          writeRejections(topics, rejections.get(), files.folder, stop);
        }
        summarize(files, stop.requested());
      }
      if (foreign > 0) {
        throw CommandException.failed(
            "skipped %s records of %s that run did not write (is it the job's --to?)"
                .formatted(foreign, name));
      }
      return stop.requested() ? ExitStatus.INTERRUPTED : ExitStatus.DONE;
    }
  }

  private void noteGaps(Topics topics, Topic topic) throws IOException {
    long deleted = topics.starts(topic).values().stream().mapToLong(Long::longValue).sum();
    if (deleted > 0) {
      err().printf("note: the broker has deleted the first %s records of %s%n", deleted, name);
    }
    if (topics.isHeldUp(topic)) {
      err()
          .printf(
              "note: the end of %s is left out, since a transaction is still open there%n", name);
    }
  }

  /**
   * A file's path depends on whether the topic has several epochs. Its last records and its first
   * nearly always show that before a file is written; where they don't, the writing starts again.
   */
  private SampleFiles writeSamples(Topics topics, Topic topic, StopSignal stop)
      throws IOException, InterruptedException, ExecutionException {
    List<Message> tails = new ArrayList<>();
    try (var reader = TopicReader.tails(topics, topic)) {
      reader.forEach(tails::add);
    }
    withReplies = tails.stream().allMatch(DumpCommand::isReply);
    Set<Long> epochs =
        tails.stream()
            .filter(this::isWanted)
            .flatMap(last -> SampleFiles.document(last).stream())
            .map(TensorDocument::epoch)
            .collect(Collectors.toSet());
    try (var reader = TopicReader.toEnd(topics, topic)) {
      SampleFiles files = writeAll(reader, epochs, stop);
      if (!files.isMisfiled() || stop.requested()) {
        return files;
      }
      try (files) {
        files.takeBack();
      }
      reader.rewind();
      return writeAll(reader, files.epochs(), stop);
    }
  }

  private SampleFiles writeAll(TopicReader reader, Set<Long> epochs, StopSignal stop)
      throws IOException, InterruptedException, ExecutionException {
    var files = new SampleFiles(destination, epochs);
    replies = 0;
    try (ProgressDisplay progress = ProgressDisplay.start("dump", reader.span(), err())) {
      while (!reader.atEnd() && !stop.requested() && !files.isMisfiled()) {
        List<Message> records = reader.poll();
        List<Message> wanted = records.stream().filter(this::isWanted).toList();
        replies += records.size() - wanted.size();
        files.add(wanted);
        progress.reach(reader.passed());
      }
      files.flush();
      return files;
    } catch (IOException | ExecutionException e) {
      files.close();
      throw e;
    }
  }

  private void writeRejections(Topics topics, Topic topic, OutputFolder folder, StopSignal stop)
      throws IOException {
    var duplicates = new DuplicateFilter();
    try (var reader = TopicReader.toEnd(topics, topic)) {
      while (!reader.atEnd() && !stop.requested()) {
        for (Message message : reader.poll()) {
          try {
            if (isWanted(message) && !duplicates.isRepeat(message)) {
              folder.reject(JSON.readTree(message.valueOrEmpty()));
              rejected++;
            }
          } catch (JsonProcessingException notOurs) {
            foreign++;
          }
        }
      }
    }
  }

  private boolean isWanted(Message record) {
    return !isReply(record) || (withReplies && record.header(HeaderNames.DESCRIBE).isEmpty());
  }

  private static boolean isReply(Message record) {
    return record.header(HeaderNames.REPLY_PARTITION).isPresent();
  }

  private void summarize(SampleFiles files, boolean stopped) {
    OutputFolder folder = files.folder;
    var line = new StringBuilder(stopped ? "stopped after writing " : "wrote ");
    line.append(files.written.get()).append(" samples to ").append(destination);
    if (folder.numbered() > 0) {
      line.append("; %s share an id with another, and end in ~N".formatted(folder.numbered()));
    }
    if (files.repeats.get() > 0) {
      line.append("; dropped %s that the job wrote twice".formatted(files.repeats.get()));
    }
    if (replies > 0) {
      line.append("; left out %s replies to loaders".formatted(replies));
    }
    if (rejected > 0) {
      line.append(
          "; the job rejected %s, listed in %s".formatted(rejected, folder.rejectionsFile()));
    }
    out().println(line);
  }
}
