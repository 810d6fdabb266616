package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.benchmarks.bench.Result;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YoloExportsTest extends ExportFixture {
  private static final String BOX = "1 0.5 0.5 0.2 0.5";

  @Test
  void aKeypointStaysOnItsSpotUnderAFlip() throws IOException {
    pictures("a.jpg");
    file("labels/a.txt", "0 0.5 0.5 0.8 0.8 0.25 0.5 2");
    Path flip = pipeline("steps: [random_horizontal_flip: {p: 1}]");
    done(applyWith(flip, "in", "--yolo", "@labels", "--kpt-shape", "1,3"));
    // Three quarters of the way across is 75 from the edge, and 74.5 from the first pixel's center.
    assertThat(values("a.jpg", "keypoints")).containsExactly(74.5, 39.5, 2);
  }

  @Test
  void aDataYamlGivesNamesAndJoints() throws IOException {
    pictures("images/train/a.jpg", "images/val/a.jpg");
    file("in/labels/train/a.txt", BOX + " 0.45 0.5 0.55 0.5");
    file("in/labels/val/a.txt", "2 0.5 0.5 0.2 0.5 0.45 0.5 0.55 0.5");
    file(
        "in/data.yaml",
        """
        path: ../datasets/elsewhere
        train: images/train
        val: images/val
        test:
        kpt_shape: [2, 2]
        flip_idx: [1, 0]
        names: {0: cat, 1: dog}
        """);
    Result packed = run("pack", at("in/images/train"), at("shards"), "--yolo", at("in/data.yaml"));
    assertThat(done(packed)).contains("1 sample, 2 classes, 1 object", "flip_pairs: [[0, 1]]");
    assertThat(at("shards/classes.txt")).hasContent("cat\ndog");
    done(apply("shards"));
    assertThat(values("a.jpg", "keypoints")).containsExactly(44.5, 39.5, 2, 54.5, 39.5, 2);

    assertThat(rejected(apply("in/images/val", "--yolo", "@in/data.yaml"))).contains("no class 2");
  }

  @ParameterizedTest
  @CsvSource({"../train/images, ../valid/images", "train.txt, [valid/images]"})
  void aDataYamlsSplitsAreNeverMixed(String train, String val) throws IOException {
    pictures("train/images/a.jpg", "valid/images/a.jpg", "valid/images/b.jpg");
    file("in/train/labels/a.txt", BOX);
    file("in/valid/labels/b.txt", BOX);
    file("in/train.txt", "data/train/images/a.jpg\ndata/train/images/gone.jpg");
    file("in/data.yaml", "train: %s\nval: %s\nnc: 2\nnames: ['cat', 'dog']".formatted(train, val));
    assertThat(stopped(apply("in", "--yolo", "@in/data.yaml")))
        .contains("train and val", "--split");
    assertThat(stopped(apply("in", "--yolo", "@in/data.yaml", "--split=test")))
        .contains("train, val");

    String account = done(apply("in", "--yolo", "@in/data.yaml", "--split=train"));
    assertThat(account.contains("gone.jpg")).isEqualTo(train.endsWith(".txt"));
    assertThat(written()).containsExactly("train/images/a.jpg");
    done(apply("in", "--yolo", "@in/data.yaml", "--split=val"));
    assertThat(values("valid/images/a.jpg", "boxes")).isEmpty();
    assertThat(values("valid/images/b.jpg", "boxes")).containsExactly(40, 20, 60, 60);
  }

  @Test
  void everyLabelFileIsUsedOrCounted() throws IOException {
    pictures("a.JPG", "caf\u00e9.jpg", "C.jpg", "d.jpg", "e.jpg");
    for (String name : List.of("a", "cafe\u0301", "c", "d.jpg", "gone")) {
      file("labels/" + name + ".txt", BOX + (name.equals("a") ? " 0.9" : ""));
    }
    file("labels/classes.txt", "cat\r\ndog\r\nbird\r\n\r\n");
    assertThat(done(apply("in", "--yolo", "@labels")))
        .contains(
            "5 samples, 3 classes, 4 objects",
            "1 image with no label file",
            "1 label file of no image of the dataset (gone.txt)",
            "C.jpg with c",
            "1 number after a box");
    for (String id : List.of("a.JPG", "caf\u00e9.jpg", "C.jpg", "d.jpg")) {
      assertThat(values(id, "boxes")).containsExactly(40, 20, 60, 60);
    }
  }

  @Test
  void anotherSplitsNamesakeLendsNoBoxes() throws IOException {
    pictures("val/1.jpg", "val/2.jpg");
    file("labels/val/1.txt", BOX);
    file("labels/train/1.txt", BOX + "\n" + BOX);
    file("labels/train/2.txt", BOX);
    done(apply("in/val", "--yolo", "@labels"));
    assertThat(values("1.jpg", "boxes")).hasSize(4);
    assertThat(values("2.jpg", "boxes")).isEmpty();

    Files.delete(at("labels/val/1.txt"));
    assertThat(stopped(apply("in/val", "--yolo", "@labels"))).contains("train/1", "another split");
  }

  @Test
  void picturesBesideTheLabeledOnesAreNotBackground() throws IOException {
    pictures("images/a.jpg", "images/b.jpg", "previews/sheet.jpg");
    file("labels/a.txt", BOX);
    assertThat(done(apply("in", "--yolo", "@labels")))
        .contains("1 image outside", "previews/sheet.jpg");
    assertThat(written()).containsExactly("images/a.jpg", "images/b.jpg");
  }

  @Test
  void aStemMayEndLikeAnImagesName() throws IOException {
    pictures("a.jpg", "a.jpg.jpg", "b.png.jpg");
    file("labels/a.txt", BOX);
    file("labels/a.jpg.txt", BOX + "\n" + BOX);
    file("labels/b.png.txt", BOX);
    done(apply("in", "--yolo", "@labels"));
    assertThat(values("a.jpg", "boxes")).hasSize(4);
    assertThat(values("a.jpg.jpg", "boxes")).hasSize(8);
    assertThat(values("b.png.jpg", "boxes")).hasSize(4);
  }

  @Test
  void linksChangeNothing() throws IOException {
    pictures("images/val/1.jpg", "images/val/2.jpg", "../disk/3.jpg");
    Files.createSymbolicLink(at("current"), at("in/images/val"));
    file("in/labels/train/1.txt", BOX);
    file("in/labels/val/2.txt", BOX);
    file("in/classes.txt", "cat\ndog\nbird");
    file("in/data.yaml", "{train: images/train, val: images/val, nc: 3}");
    for (String labels : List.of("@in/data.yaml", "@in/labels", "@in/labels/val")) {
      assertThat(done(apply("current", "--yolo", labels))).contains("3 classes, 1 object");
      assertThat(values("1.jpg", "boxes")).isEmpty();
    }
    Files.createSymbolicLink(at("in/images/val/day2"), at("disk"));
    done(apply("in/images/val", "--yolo", "@in/data.yaml"));
    assertThat(written()).contains("day2/3.jpg");
  }

  @Test
  void splitsThatOnlyListsTellApartAreNotMerged() throws IOException {
    pictures("obj_train_data/a.jpg", "obj_valid_data/b.jpg");
    file("in/obj_train_data/a.txt", BOX);
    assertThat(stopped(apply("in", "--yolo", "@in"))).contains("several splits", "--list");

    file("data.yaml", "{path: moved, train: train.txt, nc: 2}");
    assertThat(stopped(apply("in", "--yolo", "@data.yaml")))
        .contains("is not at", "moved/train.txt");
  }

  @Test
  void classNamesThatAreNotUtf8AreLeftOut() throws IOException {
    pictures("a.jpg");
    file("labels/a.txt", BOX);
    file("labels/classes.txt", "caf\u00e9".getBytes(StandardCharsets.ISO_8859_1));
    assertThat(done(apply("in", "--yolo", "@labels")))
        .contains("1 object", "classes.txt: not UTF-8");
  }

  @Test
  void anAngleIsNotTakenForAConfidence() throws IOException {
    pictures("a.jpg");
    file("labels/a.txt", BOX + " -0.52");
    assertThat(rejected(apply("in", "--yolo", "@labels"))).contains("a.txt, line 1", "angle");
  }

  @Test
  void fractionsAreOfTheUprightPictureUnlessToldOtherwise() throws IOException {
    file("in/a.jpg", turned(PICTURE, 6));
    file("labels/a.txt", "0 0.1 0.25 0.2 0.5");
    done(apply("in", "--yolo", "@labels"));
    assertThat(values("a.jpg", "boxes")).containsExactly(0, 0, 16, 50);
    done(apply("in", "--yolo", "@labels", "--targets-on=stored"));
    assertThat(values("a.jpg", "boxes")).containsExactly(40, 0, 80, 20);
  }
}
