package io.augstream.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.sample.Annotations;
import io.augstream.sample.Segment;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YoloTest extends DatasetFixture {
  private Dataset open(String labels) throws IOException {
    return open(labels, null);
  }

  private Dataset open(String labels, KeypointShape pose) throws IOException {
    images("images/train/a.png", "images/train/b.png");
    file("labels/train/a.txt", labels);
    return Dataset.open(
        root.resolve("images"),
        DatasetOptions.of(null, null, new DatasetOptions.Yolo(root.resolve("labels"), pose, null)));
  }

  @Test
  void readsBoxesHoweverTheyWereSaved() throws IOException {
    Dataset dataset =
        open("\uFEFF# two\r\n3 0.5 0.5 0.5 0.2\r\n\r\n 0.0\t1e-1  .25 0.2 0.5 0.93 # sure");
    Annotations targets = load(dataset, "train/a.png").annotations();

    assertThat(targets.boxes()).isDeepEqualTo(new float[][] {{50, 40, 150, 60}, {0, 0, 40, 50}});
    assertThat(targets.boxLabels()).containsExactly(3, 0);
    assertThat(targets.segments()).isNull();
    assertThat(load(dataset, "train/b.png").annotations().boxes()).isEmpty();
  }

  @Test
  void aPolygonGivesASegmentAndItsHull() throws IOException {
    Dataset dataset = open("1 0.1 0.5 0.5 0.1 0.4 0.9");
    Annotations targets = load(dataset, "train/a.png").annotations();

    assertThat(targets.boxes()).isDeepEqualTo(new float[][] {{20, 10, 100, 90}});
    assertThat(((Segment.Polygons) targets.segments().get(0)).polygons())
        .containsExactly(new float[] {20, 50, 100, 10, 80, 90});
    assertThat(load(dataset, "train/b.png").annotations().segments()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 0.5 0.5 0.4 0.6 0.4 0.3 0 0 0.6 0.7       | 3,2 | 2
          0 0.5 0.5 0.4 0.6 0.4 0.3 -1 -1             | 2,2 | 2
          0 0.5 0.5 0.4 0.6 0.4 0.3 1 0.1 0.1 0       | 2,3 | 1
          0 0.5 0.5 0.4 0.6 0.4 0.3 2 0 0 0 0.6 0.7 2 | 3,3 | 2
          """)
  void poseLabelsAreRefusedUntilTheirShapeIsGiven(String line, String shape, int visibility)
      throws IOException {
    assertThatThrownBy(() -> open(line))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("--kpt-shape " + shape);

    Dataset dataset = open(line, KeypointShape.parse(shape).orElseThrow());
    Annotations targets = load(dataset, "train/a.png").annotations();
    assertThat(targets.boxes()).isDeepEqualTo(new float[][] {{60, 20, 140, 80}});
    assertThat(targets.keypoints()[0][0]).containsExactly(79.5f, 29.5f, visibility);
    assertThat(targets.keypoints()[0][1]).containsOnly(0);
    assertThat(targets.segments()).isNull();
    assertThat(load(dataset, "train/b.png").annotations().keypoints()).isEmpty();
    assertRejected(open(line, new KeypointShape(17, 3)), "train/a.png", "17,3 needs 55");
  }

  @Test
  void aPolygonThatCouldBeAPoseIsReadOnRequest() throws IOException {
    Dataset dataset = open("0 0.5 0.5 0.4 0.6 0.4 0.3", KeypointShape.NONE);
    assertThat(load(dataset, "train/a.png").annotations().segments()).hasSize(1);
  }

  @Test
  void rotatedBoxesAreNotTakenForPoses() throws IOException {
    Random random = new Random(1);
    StringBuilder labels = new StringBuilder();
    for (int i = 0; i < 100; i++) {
      double x = random.nextDouble(0.1, 0.9);
      double y = random.nextDouble(0.1, 0.9);
      labels.append(
          "0 %s %s %s %s %s %s %s %s%n".formatted(x, y - .05, x + .05, y, x, y + .05, x - .05, y));
    }
    assertThat(load(open(labels.toString()), "train/a.png").annotations().segments()).hasSize(100);
  }

  @Test
  void theInputMayBeTheFolderAboveTheImages() throws IOException {
    open("3 0.5 0.5 0.5 0.2");
    var labels = new DatasetOptions.Yolo(root.resolve("labels"), null, null);
    Dataset dataset = Dataset.open(root, DatasetOptions.of(null, null, labels));
    assertThat(load(dataset, "images/train/a.png").annotations().boxLabels()).containsExactly(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 0.5 0.5 0.5        | followed by 3 numbers
          0 50 40 150 60       | 50 is not a fraction
          0 NaN 0.5 0.5 0.5    | NaN is not a fraction
          0 0,5 0,5 0,5 0,5    | is not a number
          cat 0.5 0.5 0.5 0.5  | is not a number
          0.5 0.5 0.5 0.5 0.5  | not a whole number
          0 0.5 0.5 -0.1 0.5   | negative
          """)
  void aBadLineRejectsItsImageByFileAndLine(String line, String reason) throws IOException {
    assertRejected(open("\n" + line), "train/a.png", "train/a.txt, line 2", reason);
  }
}
