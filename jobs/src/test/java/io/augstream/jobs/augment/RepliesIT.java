package io.augstream.jobs.augment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.batch.BatchWriter;
import io.augstream.benchmarks.input.Scenes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.jobs.TestKafka;
import io.augstream.jobs.config.JobSettings;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.flink.Delivery;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Sample;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a loader's requests are answered. One run of the job serves all the tests. */
@Tag("slow")
class RepliesIT {
  @RegisterExtension static final TestKafka KAFKA = new TestKafka();

  private static final String CROP = "steps: [center_crop: {size: 8}]";
  private static final byte[] JPEG = Scenes.jpeg(1, new Size(48, 32));
  private static final byte[] BATCH =
      BatchWriter.write(
          List.of(
              Sample.of("a", EncodedImage.of(JPEG)),
              Sample.of("cut", EncodedImage.of(Arrays.copyOf(JPEG, JPEG.length / 2))),
              Sample.of("b", EncodedImage.of(JPEG))));

  private static Topic from;
  private static List<Message> replies;
  private static List<Message> listed;

  @BeforeAll
  @Timeout(120)
  static void runTheJob() throws IOException {
    from = KAFKA.newTopic(1);
    List<Message> records = new ArrayList<>();
    for (String partition : List.of("16", "-1", "4294967299", "elsewhere")) {
      records.add(request(partition, partition, BATCH));
    }
    records.add(request("plain", "3", BATCH));
    records.add(
        request("forged", "15", BATCH).withHeader("rejected", "x").withHeader("topic", "other"));
    records.add(request("text", "0", "no tar".getBytes(UTF_8)));
    records.add(request("null", "0", null));
    records.add(request("damaged", "0", Arrays.copyOf(BATCH, 1100)));
    records.add(request("stranger", "0", BATCH).withHeader("pipeline", "no-such"));
    Message fresh = request("stale", "0", BATCH).withHeader("expires-after", "600000");
    records.add(
        new Message(from.name(), 0, 0, 1, null, BATCH, fresh.headerNames(), fresh.headerValues()));
    records.add(fresh.withHeader("request", "fresh"));
    records.add(request("describe", "5", null).withHeader("describe", "pipelines"));
    KAFKA.send(from, records);

    String to = TestKafka.freshName();
    List<NamedPipeline> pipelines =
        List.of(
            NamedPipeline.of("replying", Pipelines.parse("crop", CROP)),
            NamedPipeline.of("seeded", Pipelines.parse("crop", "seed: 0\n" + CROP)));
    AugmentJob job = TestJobs.job(KAFKA, to, pipelines, Delivery.AT_LEAST_ONCE);
    try (var flink = job.start(KAFKA.topics(), new JobSettings(to, from, 1, true), null)) {
      assertThat(flink.await(() -> false)).isTrue();
    }
    replies = KAFKA.read(to);
    listed = KAFKA.read(Topic.rejectedOf(to));
  }

  @Test
  void everySampleIsAnsweredOnThePartitionAskedFor() {
    assertThat(of("plain", replies))
        .extracting(RepliesIT::summary)
        .containsExactlyInAnyOrder("3 0 a -", "3 1 cut cut_short", "3 2 b -");
    assertThat(of("plain", replies)).allMatch(reply -> reply.header("rejected-request").isEmpty());
    assertThat(of("plain", listed))
        .extracting(RepliesIT::summary)
        .containsExactly("0 1 cut cut_short");
  }

  @Test
  void headersCanNeitherForgeARejectionNorChooseATopic() throws IOException {
    assertThat(of("forged", replies))
        .extracting(RepliesIT::summary)
        .containsExactlyInAnyOrder("15 0 a -", "15 1 cut cut_short", "15 2 b -");
    assertThat(KAFKA.topics().find("other")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "null", "damaged", "stranger"})
  void requestThatCannotBeServedSaysSoToItsLoader(String name) {
    assertThat(of(name, replies))
        .allMatch(reply -> reply.header("rejected").isPresent())
        .anyMatch(reply -> reply.header("rejected-request").isPresent());
  }

  @ParameterizedTest
  @ValueSource(strings = {"16", "-1", "4294967299", "elsewhere"})
  void partitionThatDoesNotExistRejectsTheRecord(String partition) {
    assertThat(of(partition, replies)).isEmpty();
    assertThat(of(partition, listed))
        .hasSize(3)
        .allMatch(rejection -> new String(rejection.value(), UTF_8).contains("reply-partition"));
  }

  @Test
  void requestThatExpiredBeforeTheJobStartedIsSkipped() {
    assertThat(of("stale", replies)).isEmpty();
    assertThat(of("fresh", replies)).hasSize(3);
  }

  @Test
  void loaderIsToldOfThePipelinesAndOfTheSeedsThatTheyState() {
    String digest = Pipelines.parse("crop", CROP).digest();

    assertThat(of("describe", replies))
        .extracting(reply -> reply.partition() + " " + new String(reply.value(), UTF_8))
        .containsExactly(
            """
            5 {"pipelines":[{"name":"replying","digest":"%s"},\
            {"name":"seeded","digest":"%s","seed":0}]}"""
                .formatted(digest, digest));
    assertThat(of("describe", listed)).isEmpty();
  }

  private static Message request(String name, String partition, byte[] value) {
    return Message.of(from.name(), null, value)
        .withHeader("request", name)
        .withHeader("reply-partition", partition);
  }

  private static List<Message> of(String request, List<Message> records) {
    return records.stream()
        .filter(record -> record.header("request").orElseThrow().equals(request))
        .toList();
  }

  private static String summary(Message reply) {
    return "%s %s %s %s"
        .formatted(
            reply.partition(),
            reply.header("position").orElseThrow(),
            reply.keyText().orElseThrow(),
            reply.header("rejected").orElse("-"));
  }
}
