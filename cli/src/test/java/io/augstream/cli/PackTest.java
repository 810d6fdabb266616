package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.batch.Batch;
import io.augstream.batch.BatchWriter;
import io.augstream.cli.console.ExitStatus;
import io.augstream.codec.jpeg.SeekIndex;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PackTest extends FileCommandFixture {
  @Test
  void shardsGiveTheFoldersOutputsEvenWhereSamplesMix() throws IOException {
    Path in = photos(11);
    Path mix = pipeline("steps: [random_resized_crop: {size: 16}, cut_mix]");
    assertThat(succeed("pack", in, at("shards"), "--shard-size=4"))
        .contains("11 samples, 11 with a seek index, into 3 shards");
    succeed("apply", mix, in, at("folder"), "--batch-size=3");
    succeed("apply", mix, at("shards"), at("packed"), "--batch-size=3");

    assertThat(contents("packed")).hasSize(11).isEqualTo(contents("folder"));
    assertThat(at("shards/classes.txt")).hasContent("0\n1");
  }

  @Test
  void shardsAreTheSameOnAnyNumberOfThreads() throws IOException {
    Path in = photos(50);
    succeed("pack", in, at("one"), "--shard-size=21", "--threads=1");
    succeed("pack", in, at("five"), "--shard-size=21", "--threads=5");
    assertThat(contents("five")).hasSize(5).isEqualTo(contents("one"));
  }

  @Test
  void everyKindOfTargetComesAlong() throws IOException {
    Path in = photos(1);
    mask("masks/0/0.png");
    Path coco =
        file(
            "coco.json",
            """
            {"images": [{"id": 9, "file_name": "0/0.jpg", "width": 64, "height": 48}],
             "annotations": [
              {"image_id": 9, "category_id": 1, "bbox": [1.1, 2.2, 30.3, 20.4],
               "keypoints": [5, 6, 2], "segmentation": [[2, 3, 30, 3, 30, 20]]},
              {"image_id": 9, "category_id": 2, "bbox": [0, 0, 4, 48],
               "segmentation": {"size": [48, 64], "counts": [0, 192, 2880]}}]}
            """);
    Path turn = pipeline("steps: [random_rotation: {degrees: 5}]");
    succeed("pack", in, at("shards"), "--coco", coco, "--masks", at("masks"));
    succeed("apply", turn, in, at("folder"), "--coco", coco, "--masks", at("masks"));
    succeed("apply", turn, at("shards"), at("packed"));

    assertThat(contents("packed")).isEqualTo(contents("folder"));
    assertThat(document("packed/0/0.jpg.safetensors").tensors())
        .extracting(Tensor::name)
        .contains("mask", "boxes", "box_labels", "keypoints", "instance_masks");
  }

  @Test
  void anIndexOfAnotherImageIsRebuilt() throws IOException {
    Bytes image = Bytes.of(jpeg(1));
    Bytes foreign = Bytes.of(SeekIndex.build(Bytes.of(jpeg(2))).orElseThrow());
    Sample sample = Sample.of("a", new EncodedImage(image, foreign));
    succeed("pack", file("old.tar", BatchWriter.write(List.of(sample))), at("new"));

    Sample packed = Batch.read(contents("new").get("shard-000000.tar"), "").samples().get(0);
    assertThat(SeekIndex.matches(image, ((EncodedImage) packed.picture()).seekIndex())).isTrue();
  }

  @Test
  void leavesOutWhatCannotBeDecoded() throws IOException {
    Path in = photos(2);
    file("in/0/cut.jpg", Arrays.copyOf(jpeg(0), jpeg(0).length / 2));

    assertThat(run("pack", in, at("shards")).status()).isEqualTo(ExitStatus.REJECTIONS);
    assertThat(Batch.read(contents("shards").get("shard-000000.tar"), "").samples()).hasSize(2);
    assertThat(at("shards/rejected.jsonl")).content().contains("0/cut.jpg");
  }

  @Test
  void neverMixesWithEarlierShards() throws IOException {
    succeed("pack", photos(2), at("shards"));
    Map<String, Bytes> before = contents("shards");

    assertThat(run("pack", at("shards"), at("shards")).status()).isEqualTo(ExitStatus.WRONG_CALL);
    assertThat(contents("shards")).isEqualTo(before);
  }
}
