package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.batch.Batch;
import io.augstream.benchmarks.bench.Result;
import io.augstream.benchmarks.input.Scenes;
import io.augstream.cli.console.ExitStatus;
import io.augstream.codec.jpeg.SeekIndex;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.jobs.augment.AugmentJob;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.broker.EmbeddedBroker;
import io.augstream.kafka.client.TopicReader;
import io.augstream.kafka.client.TopicWriter;
import io.augstream.kafka.protocol.OutputTopics;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What stays in a topic, and what ingest and dump make of that, on a real broker. */
@Timeout(120)
@Tag("slow")
class TopicsIT extends FileCommandFixture {
  private static final int MIB = 1 << 20;

  @TempDir static Path data;
  private static EmbeddedBroker broker;
  private static Topics topics;

  private final String name = "t" + UUID.randomUUID();

  @BeforeAll
  static void start() throws IOException {
    broker = EmbeddedBroker.start(0, data);
    topics = Topics.connect(broker.cluster());
  }

  @AfterAll
  static void stop() {
    topics.close();
    broker.close();
  }

  @Test
  void diskStaysBoundedUnderALoadersLimitsAndOtherTopicsKeepEverything() throws Exception {
    Topic kept = created(name + "-kept");
    Topic limited = claimed(name);
    send(kept, Collections.nCopies(16, new byte[MIB / 2]));

    for (int round = 0; round < 4; round++) {
      send(limited, Collections.nCopies(32, new byte[MIB / 2]));
      // The limit and a segment.
      while (bytesOnDisk(limited) > 4 * MIB) {
        Thread.sleep(100);
      }
    }

    assertThat(bytesOnDisk(limited)).isGreaterThanOrEqualTo(2 * MIB);
    assertThat(bytesOnDisk(kept)).isGreaterThanOrEqualTo(8 * MIB);
    assertThat(remote("dump", name, at("out")).err())
        .containsPattern("has deleted the first 1\\d\\d records");
  }

  @Test
  void ingestTakesALoadersLimitsOffItsTopicAndOffItsOutputs() throws Exception {
    List<String> all = List.of(name, name + ".out", name + "-tensors");
    for (String each : all) {
      claimed(each);
    }
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.cluster().bootstrap()))) {
      String group = AugmentJob.name(name, name + "-tensors");
      admin
          .alterConsumerGroupOffsets(
              group, Map.of(new TopicPartition(name, 0), new OffsetAndMetadata(0)))
          .all()
          .get();
    }

    Result ingest = remote("ingest", photos(2), "--topic", name);

    assertThat(ingest.status()).as(ingest.err()).isZero();
    for (String each : all) {
      assertThat(topics.require(each).expires()).as(each).isFalse();
    }
  }

  @Test
  void ingestLeavesATopicToALoaderThatIsUsingIt() throws Exception {
    Topic topic = claimed(name);
    Path photos = photos(2);

    var ingest = CompletableFuture.supplyAsync(() -> remote("ingest", photos, "--topic", name));
    try (var loader = new TopicWriter(topics, topic)) {
      while (!ingest.isDone()) {
        loader.send(Message.of(name, null, new byte[1]));
        Thread.sleep(50);
      }
    }

    assertThat(ingest.get().status()).isEqualTo(ExitStatus.FAILED);
    assertThat(ingest.get().err()).contains("a loader is using the topic");
    assertThat(topics.require(name).expires()).isTrue();
  }

  @Test
  void ingestLeavesAnOperatorsLimitsAndSaysSo() throws IOException {
    topics.create(name, 1, Map.of("retention.ms", "86400000"));

    assertThat(remote("ingest", photos(2), "--topic", name).err()).contains("deletes old records");
    assertThat(topics.settings(name)).containsEntry("retention.ms", "86400000");
  }

  @Test
  void laterEpochsCarryTheSameSeekIndexes() throws IOException {
    byte[] jpeg = Scenes.jpeg(1, new Size(320, 240));
    file("one/a.jpg", jpeg);

    remote("ingest", at("one"), "--topic", name, "--partitions", 1, "--epochs", 3);

    List<Bytes> indexes = new ArrayList<>();
    try (var reader = TopicReader.toEnd(topics, topics.require(name))) {
      reader.forEach(
          record -> {
            Sample sample = Batch.read(Bytes.of(record.value()), "").samples().get(0);
            indexes.add(((EncodedImage) sample.picture()).seekIndex());
          });
    }
    assertThat(indexes)
        .hasSize(3)
        .containsOnly(Bytes.of(SeekIndex.build(Bytes.of(jpeg)).orElseThrow()));
  }

  @Test
  void dumpFilesByEpochEvenIfTheSecondShowsOnlyInTheMiddle() throws IOException {
    succeed(
        "apply",
        pipeline("steps: [resize: {size: [400, 400]}]"),
        photos(12),
        at("applied"),
        "--epochs",
        2);
    List<byte[]> first = contents("applied/0").values().stream().map(Bytes::array).toList();
    Topic topic = created(name);
    send(topic, first.subList(0, 9));
    send(topic, contents("applied/1").values().stream().map(Bytes::array).toList());
    send(topic, first.subList(9, 12));

    Result dump = remote("dump", name, at("dumped"));

    assertThat(dump.out()).contains("wrote 24 samples").doesNotContain("~N", "twice");
    assertThat(contents("dumped")).isEqualTo(contents("applied"));
  }

  @Test
  void dumpLeavesOutOldRepliesOnceATopicHasOtherOutputs() throws IOException {
    succeed(
        "apply", pipeline("steps: [resize: {size: 8}]"), photos(1), at("applied"), "--epochs", 2);
    Topic topic = created(name);
    try (var writer = new TopicWriter(topics, topic)) {
      byte[] reply = contents("applied/1").values().iterator().next().array();
      writer.send(Message.of(name, null, reply).withHeader("reply-partition", "0"));
      writer.flush();
    }
    assertThat(remote("dump", name, at("replies")).out()).contains("wrote 1 samples");
    send(topic, contents("applied/0").values().stream().map(Bytes::array).toList());

    assertThat(remote("dump", name, at("dumped")).out()).contains("left out 1 replies");
    assertThat(contents("dumped")).isEqualTo(contents("applied/0"));
  }

  @Test
  void runSaysHowManyRecordsWereDeletedBeforeItReadThem() throws IOException {
    Topic topic = topics.ensure(name, 2, Limits.DEFAULT, notice -> {});
    Object[] run = {"run", "cifar", "--from", name, "--until-end", "--state", at("state")};
    send(topic, List.of(jpeg(0)));
    assertThat(remote(run).out()).contains("wrote 1 images").doesNotContain("deleted");
    send(topic, Collections.nCopies(5, jpeg(0)));
    // All that is left of one partition, and the start of the one that the job never read from.
    topics.deleteBefore(Map.of(new TopicPartition(name, 0), 3L, new TopicPartition(name, 1), 2L));

    Result second = remote(run);

    assertThat(second.err()).contains("deleted 4 records before the job read them");
    assertThat(second.out()).contains("wrote 1 images", "4 records were deleted");
  }

  @Test
  void auditTopicThatKeptEverythingIsLimitedOnceAndLosesNoReportAtOnce() throws IOException {
    Topic audits = created(name + ".audit");
    long monthAgo = System.currentTimeMillis() - Duration.ofDays(30).toMillis();
    try (var writer = new TopicWriter(topics, audits)) {
      writer.send(
          new Message(audits.name(), 0, -1, monthAgo, null, null, new String[0], new byte[0][]));
      writer.flush();
    }

    OutputTopics.ensure(topics, name, Limits.DEFAULT, notice -> {});
    long millis = Long.parseLong(topics.settings(audits.name()).get("retention.ms"));
    assertThat(Duration.ofMillis(millis).toDays()).isEqualTo(37);

    topics.alter(audits, Map.of("retention.ms", "-1"));
    assertThat(OutputTopics.ensure(topics, name, Limits.DEFAULT, notice -> {}).audits().expires())
        .isFalse();
  }

  private static Topic created(String name) throws IOException {
    return topics.ensure(name, 1, new Limits(1, MIB), notice -> {});
  }

  /** As the Python loader leaves a topic, but for smaller sizes. */
  private static Topic claimed(String name) throws IOException {
    topics.alter(
        created(name),
        Map.of(
            "retention.ms",
            "600000",
            "file.delete.delay.ms",
            "0",
            "segment.bytes",
            Integer.toString(2 * MIB),
            "retention.bytes",
            Integer.toString(2 * MIB)));
    return topics.require(name);
  }

  private static void send(Topic topic, List<byte[]> values) throws IOException {
    try (var writer = new TopicWriter(topics, topic)) {
      for (byte[] value : values) {
        writer.send(Message.of(topic.name(), null, value));
      }
      writer.flush();
    }
  }

  /** Of segments, those that wait to be deleted among them. Indexes are sparse files. */
  private static long bytesOnDisk(Topic topic) throws IOException {
    try (var files = Files.list(data.resolve("kafka").resolve(topic.name() + "-0"))) {
      return files
          .map(Path::toFile)
          .filter(file -> file.getName().contains(".log"))
          .mapToLong(File::length)
          .sum();
    }
  }

  private static Result remote(Object... arguments) {
    return run(
        Stream.concat(Stream.of(arguments), Stream.of("--bootstrap", broker.cluster().bootstrap()))
            .toArray());
  }
}
