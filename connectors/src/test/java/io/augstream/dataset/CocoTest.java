package io.augstream.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Size;
import io.augstream.sample.Annotations;
import io.augstream.sample.Sample;
import io.augstream.sample.Segment;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CocoTest extends DatasetFixture {
  private static final String COCO =
      """
      {"annotations": [
        {"id": 1, "image_id": 7, "category_id": 90, "bbox": [10, 20, 30, 40], "iscrowd": 0,
         "segmentation": [[10, 20, 40, 20, 40, 60]], "keypoints": [11, 21, 2, 0, 0, 0]},
        {"id": 2, "image_id": 7, "category_id": 3, "bbox": [0, 0, 9, 9], "iscrowd": 1},
        {"id": 3, "image_id": 7, "category_id": 3, "bbox": [1, 2, 3, 4],
         "segmentation": {"counts": [5, 19995], "size": [100, 200]}}],
       "info": {"images": []},
       "images": [{"id": 7, "file_name": "val\\\\a.png", "width": 200, "height": 100},
                  {"id": "b", "file_name": "sub/b.png"}],
       "categories": [{"id": 90, "name": "z"}, {"id": 3}, {"id": 50}]}
      """;

  @BeforeEach
  void layOutImages() throws IOException {
    images("a.png", "sub/b.png", "c.png");
  }

  private DatasetOptions options(String json, boolean perBox) throws IOException {
    return DatasetOptions.of(
        null, new DatasetOptions.Coco(file("coco.json", json), perBox, null), null);
  }

  @Test
  void dropsCrowdsAndNumbersClassesInIdOrder() throws IOException {
    Sample sample = load(Dataset.open(root, options(COCO, false)), "a.png");
    Annotations targets = sample.annotations();

    assertThat(targets.boxes()).isDeepEqualTo(new float[][] {{10, 20, 40, 60}, {1, 2, 4, 6}});
    assertThat(targets.boxLabels()).containsExactly(2, 0);
    assertThat(targets.keypoints())
        .isDeepEqualTo(new float[][][] {{{11, 21, 2}, {0, 0, 0}}, new float[2][3]});
    assertThat(targets.segments())
        .hasExactlyElementsOfTypes(Segment.Polygons.class, Segment.Runs.class);
    assertThat(targets.frame()).isEqualTo(new Size(200, 100));
    assertThat(sample.extra()).isEqualTo("{\"image_id\":7}");
  }

  @Test
  void unannotatedImagesHaveZeroBoxesAndNoClass() throws IOException {
    Dataset dataset = Dataset.open(root, options(COCO, false));
    assertThat(load(dataset, "sub/b.png").annotations().boxes()).isEmpty();
    assertThat(load(dataset, "sub/b.png").annotations().label()).isNull();
    assertThat(load(dataset, "sub/b.png").extra()).isEqualTo("{\"image_id\":\"b\"}");
  }

  @Test
  void aNamesakeInAnotherFolderLendsNoBoxes() throws IOException {
    Files.delete(root.resolve("a.png"));
    images("train/a.png");
    assertThat(ids(Dataset.open(root, options(COCO, false)))).containsExactly("sub/b.png");
  }

  @Test
  void framesOfOneNameAreToldApartByTheirFolders() throws IOException {
    images("videos/all/x/0.png", "videos/all/y/0.png");
    String json = COCO.replaceFirst("[\\w/\\\\]*a\\.png", "x/0.png");
    Dataset dataset = Dataset.open(root.resolve("videos"), options(json, false));
    assertThat(load(dataset, "all/x/0.png").annotations().boxes()).hasNumberOfRows(2);
    assertThat(ids(dataset)).containsExactly("all/x/0.png");
  }

  @Test
  void perBoxMakesASampleOfEachObjectWithJoints() throws IOException {
    Dataset dataset = Dataset.open(root, options(COCO, true));

    assertThat(ids(dataset)).containsExactly("a.png#1");
    Sample sample = load(dataset, "a.png#1");
    assertThat(sample.annotations().boxes()).hasDimensions(1, 4);
    assertThat(sample.extra()).isEqualTo("{\"image_id\":7,\"annotation_id\":1}");
  }

  @Test
  void aBadBoxRejectsItsImageAlone() throws IOException {
    Dataset dataset = Dataset.open(root, options(COCO.replace("[1, 2, 3, 4]", "[1, 2]"), false));
    assertRejected(dataset, "a.png", "annotation 3: its bbox has 2 numbers");
    assertThat(load(dataset, "sub/b.png").annotations().boxes()).isEmpty();
  }

  @Test
  void aNullCoordinateIsNotANumberRatherThanZero() throws IOException {
    Dataset dataset = Dataset.open(root, options(COCO.replace("[1, 2, 3", "[null, 2, 3"), false));
    assertThat(load(dataset, "a.png").annotations().boxes()[1][0]).isNaN();
  }

  @Test
  void refusesAFileThatCannotBeTrusted() throws IOException {
    assertRefused(root, options(COCO.substring(0, 150), false), "coco.json, line 3");
    assertRefused(root, options("[]", false), "must be an object");
    assertRefused(root, options("{}", false), "lists no images");
    assertRefused(root, options(COCO.replace("\"id\": 50", "\"id\": 90"), false), "not both");
    assertRefused(
        root, options(COCO.replace("\"image_id\": 7", "\"image_id\": 8"), false), "image_id");
    assertRefused(root, options(COCO.replace(".png", "0.png"), false), "describes none");
    assertRefused(root, options(COCO.replace("sub/b", "train/a"), false), "a.png: it could be");
  }
}
