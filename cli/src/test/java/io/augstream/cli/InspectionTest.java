package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.augstream.benchmarks.bench.Result;
import io.augstream.cli.console.ExitStatus;
import io.augstream.codec.ImageFiles;
import io.augstream.sample.Limits;
import io.augstream.sample.Tensor;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class InspectionTest extends FileCommandFixture {
  @Test
  void explainShowsTheDrawThatApplyMakes() throws IOException {
    Path in = photos(3);
    Path crop = pipeline("steps: [random_crop: {size: [10, 20]}]");
    succeed("apply", crop, in, at("out"), "--epoch=2");
    Tensor transform = document("out/1/1.jpg.safetensors").tensor("transform");

    assertThat(succeed("explain", crop, in, "--id=1/1.jpg", "--epoch=2"))
        .contains(
            "window of 20 x 10 at (%s, %s)"
                .formatted((int) -transform.get(2), (int) -transform.get(5)),
            "fused plan",
            "uint8 [3, 10, 20]");
    assertThat(run("explain", crop, in, "--id=other").err()).contains("no sample 'other'");
  }

  @Test
  void explainNeedsNoInput() {
    assertThat(succeed("explain", "simclr")).contains("500 x 375", "drawn for view 1");
  }

  @Test
  void previewFillsTheSheetFromLaterEpochs() throws IOException {
    Path views = pipeline("{steps: [random_crop: {size: 8}], views: 2}");
    assertThat(succeed("preview", views, photos(1), "--count=6", "-o", at("new/sheet.png")))
        .contains("6 pictures");
    assertThat(ImageFiles.decode(contents("new").get("sheet.png"), Limits.DEFAULT).size().width())
        .isGreaterThan(600);
  }

  @Test
  void previewEndsWhenThereIsNothingToShow() throws IOException {
    Result result = run("preview", "cifar", file("a.jpg", "text"), "-o", at("sheet.png"));

    assertThat(result.status()).isEqualTo(ExitStatus.FAILED);
    assertThat(result.err()).contains("rejected a.jpg");
    assertThat(at("sheet.png")).doesNotExist();
  }

  @Test
  void helpAndCompletionKnowEveryCommand() {
    assertThat(succeed("help", "pack")).contains("--shard-size");
    assertThat(succeed("apply", "--help")).contains("imagenet-train");
    assertThat(succeed("completion")).contains("_picocli_augstream_pack", "--coco", "simclr");
  }

  @Test
  void stepsPrintsEachForm() throws IOException {
    assertThat(succeed("steps", "pad")).contains("padding").doesNotContain("color_jitter");
    assertThat(succeed("steps", "--format=list")).contains("color_jitter");
    assertThat(succeed("steps", "--format=markdown")).startsWith("# ");
    assertThat(new ObjectMapper().readTree(succeed("steps", "--format=schema")).has("$schema"))
        .isTrue();
  }
}
