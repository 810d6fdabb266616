package io.augstream.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.sample.Annotations;
import io.augstream.sample.Segment;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YoloTest extends DatasetFixture {
  private Dataset open(String labels) throws IOException {
    images("images/train/a.png", "images/train/b.png");
    file("labels/train/a.txt", labels);
    return Dataset.open(
        root.resolve("images"),
        new DatasetOptions(null, "", "", null, false, root.resolve("labels"), true, null));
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
