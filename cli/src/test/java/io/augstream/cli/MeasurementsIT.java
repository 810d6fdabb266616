package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.augstream.Augmenter;
import io.augstream.benchmarks.bench.Result;
import io.augstream.benchmarks.input.Scenes;
import io.augstream.cli.console.ExitStatus;
import io.augstream.codec.ImageFiles;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.jobs.audit.Auditor;
import io.augstream.kafka.Message;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.broker.EmbeddedBroker;
import io.augstream.kafka.client.TopicWriter;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.report.Reports;
import io.augstream.sample.Limits;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import io.augstream.tensor.DocumentWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** {@code bench}, {@code ab} and {@code replay} as a user runs them. No test judges a time. */
@Timeout(180)
@Tag("slow")
class MeasurementsIT extends FileCommandFixture {
  private Path images;
  private Path pipeline;
  private Path json;

  @BeforeEach
  void writeInputs() throws IOException {
    images = Files.createDirectory(root.resolve("images"));
    for (int i = 0; i < 4; i++) {
      Files.write(images.resolve(i + ".jpg"), Scenes.jpeg(i, new Size(64, 48)));
    }
    pipeline =
        Files.writeString(root.resolve("crop.yaml"), "steps: [random_resized_crop: {size: 24}]");
    json = root.resolve("report.json");
  }

  @Test
  void benchReportsEachEngineAndRefusesARunThatIsNotComparable() throws IOException {
    Files.write(images.resolve("cut.jpg"), Arrays.copyOf(Scenes.jpeg(9, new Size(64, 48)), 900));
    Result call =
        run(
            "bench",
            pipeline,
            "--images",
            images,
            "--trials",
            1,
            "--seconds",
            0.01,
            "--json",
            json);

    assertThat(call.status()).as(call.err()).isEqualTo(ExitStatus.REJECTIONS);
    assertThat(call.err()).contains("leaving out cut.jpg");
    JsonNode report = Reports.JSON.readTree(json.toFile());
    assertThat(report.get("results"))
        .hasSize(2)
        .allSatisfy(
            result -> {
              assertThat(result.get("pipeline").asText()).isEqualTo("crop");
              assertThat(result.get("cpu_us_per_image").asDouble()).isPositive();
            });
    assertThat(report.at("/results/1/inspection/routes/indexed").asInt()).isEqualTo(4);
    assertThat(report.at("/results/1/versus_baseline/interval")).hasSize(2);
    assertThat(report.at("/setup/input/files")).hasSize(4);
    assertThat(report.get("memory")).hasSize(2);

    Result other = run("bench", pipeline, "--images", images, "--decoded", 32, "--against", json);
    assertThat(other.status()).isEqualTo(ExitStatus.WRONG_CALL);
    assertThat(other.err()).contains("not comparable", "is decoded, 32 x 32");
  }

  @Test
  void wrongCallsAreRefusedBeforeAnyWork() {
    for (List<Object> options :
        List.<List<Object>>of(
            List.of("--engines", "fused,fused"),
            List.of("--engines", "quick"),
            List.of("--sweep", "colour"),
            List.of("--seconds", "NaN"),
            List.of("--against", pipeline),
            List.of("--json", root.resolve("missing/report.json")))) {
      Result call = run("bench", pipeline, options.get(0), options.get(1));
      assertThat(call.status()).as(options.toString()).isEqualTo(ExitStatus.WRONG_CALL);
      assertThat(call.err()).hasLineCount(1);
    }
  }

  @Test
  void abWritesItsVerdictAndReplayDrawsAFailure() throws IOException {
    try (EmbeddedBroker broker = EmbeddedBroker.start(0, root);
        Topics topics = Topics.connect(broker.cluster())) {
      String bootstrap = "--bootstrap=" + broker.cluster().bootstrap();
      assertThat(run("ingest", images, "--topic", "in", bootstrap).status()).isZero();
      Result ab =
          run(
              "ab",
              pipeline,
              "--from",
              "in",
              "--b",
              "native",
              "--until-end",
              "--json",
              json,
              bootstrap);

      assertThat(ab.status()).as(ab.err()).isZero();
      JsonNode report = Reports.JSON.readTree(json.toFile());
      assertThat(report.get("ratio").asDouble()).isPositive();
      assertThat(report.get("interval")).hasSize(2);
      assertThat(report.get("verdict").asText()).as("of two blocks").isEqualTo("undecided");
      assertThat(report.at("/gate/compared").asInt()).isEqualTo(4);

      try (TopicWriter writer =
          new TopicWriter(topics, topics.ensure("out.audit", 1, Limits.DEFAULT, notice -> {}))) {
        writer.send(Message.of("out.audit", "cat", failedAudit()));
        writer.flush();
      }
      Result replay = run("replay", "out.audit", root.resolve("drawn"), bootstrap);
      assertThat(replay.out()).contains("cat, epoch 0, failed on", "fused agrees with native");
      byte[] png = Files.readAllBytes(root.resolve("drawn/out.audit-0-0.png"));
      assertThat(ImageFiles.decode(Bytes.of(png), Limits.DEFAULT).size().width())
          .isGreaterThan(3 * 24);
      assertThat(run("replay", "in", root, bootstrap).err()).contains("other than audit reports");
    }
  }

  /** The report on a document that was made in another epoch. */
  private byte[] failedAudit() {
    Pipeline crop = Pipelines.load(pipeline.toString());
    Sample sample = Sample.of("cat", EncodedImage.of(Scenes.jpeg(0, new Size(64, 48))));
    try (Augmenter augmenter = Augmenter.of(crop);
        Auditor auditor = new Auditor("replayed", crop, "fused", Limits.DEFAULT, 1)) {
      byte[] stale = new DocumentWriter(crop, Limits.DEFAULT).write(augmenter.apply(sample, 1), 0);
      return auditor
          .audit(new Request(List.of(sample), 0, 0), 0, augmenter.apply(sample, 0), stale)
          .orElseThrow()
          .report();
    }
  }
}
