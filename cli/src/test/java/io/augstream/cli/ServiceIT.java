package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.benchmarks.input.Scenes;
import io.augstream.codec.ImageFiles;
import io.augstream.image.Bytes;
import io.augstream.image.Size;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.broker.EmbeddedBroker;
import io.augstream.kafka.client.TopicWriter;
import io.augstream.sample.Limits;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The service's commands as a user runs them, against a real broker. */
@Timeout(120)
@Tag("slow")
class ServiceIT {
  private static final String CROP =
      "seed: 3\nsteps: [random_resized_crop: {size: 24}, random_horizontal_flip]";
  private static final String MIX =
      "steps: [random_resized_crop: {size: 24}, mix_up: {num_classes: 2}]\noutput: {dtype: float16}";

  @TempDir static Path shared;
  private static EmbeddedBroker broker;
  private static Path images;

  @TempDir Path folder;
  private final String in = "in-" + UUID.randomUUID();
  private final String out = in + "-out";

  private record Result(int status, String out, String err) {}

  @BeforeAll
  static void start() throws IOException {
    broker = EmbeddedBroker.start(0, shared);
    images = shared.resolve("images");
    for (int i = 0; i < 21; i++) {
      Path kind = Files.createDirectories(images.resolve(i % 2 == 0 ? "cat" : "dog"));
      byte[] jpeg = Scenes.jpeg(i, new Size(80 + i, 64));
      Files.write(
          kind.resolve(i / 2 + ".jpg"), i == 5 ? Arrays.copyOf(jpeg, jpeg.length / 2) : jpeg);
    }
  }

  @AfterAll
  static void stop() {
    broker.close();
  }

  @ParameterizedTest
  @CsvSource({"1, false", "2, false", "2, true"})
  void ingestRunAndDumpGiveTheFilesOfApply(int parallelism, boolean mixing) throws IOException {
    Path pipeline = Files.writeString(folder.resolve("p.yaml"), mixing ? MIX : CROP);

    succeeds("ingest", images, "--topic", in, "--batch-size", 4);
    Result run =
        succeeds(
            "run",
            pipeline,
            "--from",
            in,
            "--to",
            out,
            "--until-end",
            "--parallelism",
            parallelism);
    succeeds("dump", out, folder.resolve("dumped"));
    local("apply", pipeline, images, folder.resolve("applied"), "--batch-size", 4);

    assertThat(run.out())
        .contains("wrote 20 images", "1 rejected")
        .containsPattern("[1-9] passed, 0 failed\\R");
    assertThat(run.err()).contains("created the topic " + out, "rejected dog/2.jpg");
    assertThat(files("dumped"))
        .hasSize(21)
        .containsKey("rejected.jsonl")
        .isEqualTo(files("applied"));
  }

  @Test
  void severalEpochsAreDumpedApartAndASecondRunAddsNothing() throws IOException {
    Path pipeline = Files.writeString(folder.resolve("p.yaml"), CROP);

    succeeds("ingest", images, "--topic", in, "--epochs", 2, "--pipeline", "mine");
    for (int run = 0; run < 2; run++) {
      succeeds(
          "run", "imagenet-eval", "mine=" + pipeline, "--from", in, "--to", out, "--until-end");
    }
    Result dump = succeeds("dump", out, folder.resolve("dumped"));

    assertThat(dump.out()).contains("wrote 40 samples", "dropped 40");
    for (int epoch = 0; epoch < 2; epoch++) {
      local("apply", pipeline, images, folder.resolve("applied" + epoch), "--epoch", epoch);
      Files.delete(folder.resolve("applied" + epoch).resolve("rejected.jsonl"));
      assertThat(files("dumped/" + epoch)).hasSize(20).isEqualTo(files("applied" + epoch));
    }
  }

  @Test
  void stateSkipsWhatIsDoneAndDumpKeepsEveryFrameOfOneKey() throws IOException {
    Path pipeline = Files.writeString(folder.resolve("p.yaml"), CROP);
    try (Topics topics = Topics.connect(broker.cluster())) {
      Topic topic = topics.ensure(in, 1, Limits.DEFAULT, notice -> {});
      for (int run = 0; run < 2; run++) {
        try (var writer = new TopicWriter(topics, topic)) {
          Message frame = Message.of(in, "camera", Scenes.jpeg(0, new Size(40, 40)));
          writer.send(frame);
          writer.send(frame.withHeader("epoch", "0"));
          writer.flush();
        }
        Result result =
            succeeds(
                "run",
                pipeline,
                "--from",
                in,
                "--to",
                out,
                "--until-end",
                "--state",
                folder.resolve("state"));
        assertThat(result.out()).contains("wrote 2 images");
      }
    }

    succeeds("dump", out, folder.resolve("dumped"));

    assertThat(files("dumped"))
        .hasSize(4)
        .containsKeys("0/camera.safetensors", "0/camera~2.safetensors");
  }

  @Test
  void eachMistakeGivesOneLine() throws IOException {
    assertOneLine(
        remote("run", "imagenet-train", "--from", in, "--to", out, "--until-end"),
        1,
        "no topic " + in);
    assertOneLine(remote("dump", in, folder), 1, "no topic " + in);
    assertOneLine(remote("run", "imagenet-train", "--from", in, "--to", in), 2, "its own output");
    assertOneLine(remote("run", "cifar", "cifar", "--from", in, "--to", out), 2, "two pipelines");
    assertOneLine(remote("ingest", images, "--topic", "no spaces"), 1, "letters, digits");
    assertOneLine(local("broker", "--port", broker.port()), 1, "--port");
    assertOneLine(
        remote("run", "imagenet-train", "--from", in, "--to", out, "--metrics-port", broker.port()),
        1,
        "--metrics-port");
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + silent.getLocalPort();
      assertOneLine(
          local("dump", out, folder, "--bootstrap", address),
          1,
          "no Kafka broker answers at " + address);
    }
  }

  @Test
  void demoEndsWithFiguresAndASheet() throws IOException {
    Path sheet = folder.resolve("sheet.png");

    Result demo = local("demo", images, "--sheet", sheet);

    assertThat(demo.status()).as(demo.err()).isZero();
    assertThat(demo.out()).containsPattern("[1-9][0-9,]* images/s").containsPattern("p99 \\d+ ms");
    assertThat(
            ImageFiles.decode(Bytes.of(Files.readAllBytes(sheet)), Limits.DEFAULT).size().width())
        .isGreaterThan(224);
  }

  private static void assertOneLine(Result result, int status, String words) {
    assertThat(result.err().lines()).singleElement().asString().contains(words);
    assertThat(result.status()).isEqualTo(status);
  }

  private Map<String, String> files(String name) throws IOException {
    Path root = folder.resolve(name);
    Map<String, String> contents = new TreeMap<>();
    try (var paths = Files.walk(root)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        contents.put(
            root.relativize(file).toString(), HexFormat.of().formatHex(Files.readAllBytes(file)));
      }
    }
    return contents;
  }

  private static Result succeeds(Object... arguments) {
    Result result = remote(arguments);
    assertThat(result.status()).as(result.err()).isZero();
    return result;
  }

  private static Result remote(Object... arguments) {
    return local(
        Stream.concat(Stream.of(arguments), Stream.of("--bootstrap", broker.cluster().bootstrap()))
            .toArray());
  }

  private static Result local(Object... arguments) {
    var printed = new StringWriter();
    var errors = new StringWriter();
    int status =
        Main.run(
            new PrintWriter(printed),
            new PrintWriter(errors),
            Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Result(status, printed.toString(), errors.toString());
  }
}
