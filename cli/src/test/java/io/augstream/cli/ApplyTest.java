package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.batch.BatchWriter;
import io.augstream.benchmarks.bench.Result;
import io.augstream.cli.console.ExitStatus;
import io.augstream.codec.ImageFiles;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApplyTest extends FileCommandFixture {
  private static final String CROP = "steps: [random_resized_crop: {size: 16}]";
  private static final String MIX = "steps: [random_resized_crop: {size: 16}, mix_up]";

  @ParameterizedTest
  @ValueSource(strings = {CROP, MIX})
  void givesTheSameBytesOnAnyNumberOfThreads(String steps) throws IOException {
    Path in = photos(21);
    succeed("apply", pipeline(steps), in, at("one"), "--threads=1", "--batch-size=4");
    succeed("apply", pipeline(steps), in, at("five"), "--threads=5", "--batch-size=4");

    assertThat(contents("five")).hasSize(21).isEqualTo(contents("one"));
    assertThat(document("one/1/3.jpg.safetensors").tensor("label").get(0)).isEqualTo(1);
  }

  @Test
  void samplesThatShareAnIdKeepTheirFilesOnAnyNumberOfThreads() throws IOException {
    List<Sample> twins =
        IntStream.range(0, 30)
            .mapToObj(i -> Sample.of("id" + i % 3, EncodedImage.of(jpeg(i))))
            .toList();
    Path shard = file("twins.tar", BatchWriter.write(twins));
    succeed("apply", pipeline(CROP), shard, at("one"), "--threads=1");
    succeed("apply", pipeline(CROP), shard, at("five"), "--threads=5");

    assertThat(contents("five")).isEqualTo(contents("one"));
    assertThat(new HashSet<>(contents("five").values())).hasSize(30);
  }

  @Test
  void eachEpochHasItsOwnFolderAndDraws() throws IOException {
    Path in = photos(2);
    succeed("apply", pipeline(CROP), in, at("both"), "--epoch=4", "--epochs=2");
    succeed("apply", pipeline(CROP), in, at("fifth"), "--epoch=5");

    assertThat(contents("both/5")).isEqualTo(contents("fifth"));
    assertThat(document("both/4/0/0.jpg.safetensors").tensor("image"))
        .isNotEqualTo(document("both/5/0/0.jpg.safetensors").tensor("image"));
  }

  @Test
  void aFileCutInHalfIsRejectedAlone() throws IOException {
    Path in = photos(10);
    file("in/0/4.jpg", Arrays.copyOf(jpeg(4), jpeg(4).length / 2));
    Result result = run("apply", pipeline(CROP), in, at("out"));

    assertThat(result.status()).isEqualTo(ExitStatus.REJECTIONS);
    assertThat(result.err()).contains("rejected 0/4.jpg", "cut short");
    assertThat(contents("out")).hasSize(10).doesNotContainKey("0/4.jpg.safetensors");
    assertThat(at("out/rejected.jsonl")).content().hasLineCount(1).contains("\"id\":\"0/4.jpg\"");
  }

  @Test
  void anOutputFolderInsideTheInputIsNotReadBack() throws IOException {
    Path in = photos(2);
    for (int i = 0; i < 2; i++) {
      succeed("apply", pipeline(CROP), in, at("in/out"), "--format=png");
    }
    assertThat(contents("in/out")).containsOnlyKeys("0/0.jpg.png", "1/1.jpg.png");
  }

  @Test
  void pngsShowThePictureBeforeNormalizingAndKeepClassIds() throws IOException {
    Path image = file("a.jpg", jpeg(1));
    mask("masks/a.png");
    Path flips =
        pipeline(
            """
            steps: [random_vertical_flip: {p: 1}, random_vertical_flip: {p: 1}]
            output: {dtype: float32, mean: [0.4, 0.5, 0.6], std: [0.2, 0.2, 0.3]}
            """);
    succeed("apply", flips, image, at("out"), "--format=png", "--masks", at("masks"));

    assertThat(ImageFiles.decode(contents("out").get("a.jpg.png"), Limits.DEFAULT).pixels())
        .isEqualTo(ImageFiles.decode(Bytes.of(jpeg(1)), Limits.DEFAULT).pixels());
    Raster ids = ImageIO.read(at("out/a.jpg.mask.png").toFile()).getRaster();
    assertThat(ids.getPixels(31, 0, 2, 1, (int[]) null)).containsExactly(7, 0);
  }
}
