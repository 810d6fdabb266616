package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.benchmarks.bench.Result;
import io.augstream.image.Size;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CocoExportsTest extends ExportFixture {
  private static final String[] COCO = {"--coco", "@val.json"};
  private static final String A = "{'id': 1, 'file_name': 'a.jpg', 'width': 100, 'height': 80}";
  private static final String B = "{'id': 2, 'file_name': 'b.jpg'}";
  private static final String BOX = "'bbox': [10, 20, 30, 40]";
  private static final String RUNS =
      "'segmentation': {'size': [80, 100], 'counts': [165, 10, 70, 10, 7745]}";

  /** An annotation is of image 1 and category 13, unless it begins with a brace. */
  private void coco(String images, String... annotations) throws IOException {
    String objects =
        Stream.of(annotations)
            .map(it -> it.startsWith("{") ? it : "{'image_id': 1, 'category_id': 13, " + it + "}")
            .collect(Collectors.joining(","));
    String categories =
        "{'id': 13, 'name': 'sign'}, {'id': 1, 'name': 'person'}, {'id': 2, 'name': 'bike'}";
    file(
        "val.json",
        "{'images': [%s], 'annotations': [%s], 'categories': [%s]}"
            .formatted(images, objects, categories)
            .replace('\'', '"'));
  }

  private Result applyCoco(String... more) throws IOException {
    return apply("in", Stream.concat(Stream.of(COCO), Stream.of(more)).toArray(String[]::new));
  }

  @Test
  void theStoredSizeOfATurnedPictureIsAmbiguous() throws IOException {
    file("in/a.jpg", turned(new Size(100, 60), 6));
    coco(A.replace("80", "60"), "'bbox': [5, 60, 20, 30]");
    assertThat(stopped(applyCoco()))
        .contains("a.jpg", "--targets-on upright", "--targets-on stored");

    done(applyCoco("--targets-on", "upright"));
    assertThat(values("a.jpg", "boxes")).containsExactly(5, 60, 25, 90);

    coco(A.replace("80", "60"), BOX);
    done(applyCoco("--targets-on", "stored"));
    assertThat(values("a.jpg", "boxes")).containsExactly(0, 10, 40, 40);
  }

  @Test
  void theUprightSizeOfATurnedPictureIsNot() throws IOException {
    file("in/a.jpg", turned(new Size(80, 100), 6));
    file("in/b.jpg", turned(PICTURE, 3));
    coco(A + "," + B, BOX);
    done(applyCoco());
    assertThat(values("a.jpg", "boxes")).containsExactly(10, 20, 40, 60);
  }

  @ParameterizedTest
  @CsvSource({"2, 60, 20", "3, 60, 20", "4, 10, 20"})
  void storedServesHalfTurnsAndMirrorsAlsoThroughShards(int orientation, int x, int y)
      throws IOException {
    file("in/a.jpg", turned(PICTURE, orientation));
    coco(A, "'bbox': [10, %d, 30, 10]".formatted(orientation == 2 ? 20 : 50));
    assertThat(stopped(applyCoco())).contains("EXIF", "--targets-on");

    succeed("pack", at("in"), at("shards"), "--coco", at("val.json"), "--targets-on=stored");
    done(apply("shards"));
    assertThat(values("a.jpg", "boxes")).containsExactly(x, y, x + 30, y + 10);
  }

  @Test
  void aFileOfNothingButCrowdsStops() throws IOException {
    pictures("a.jpg");
    coco(A, "'iscrowd': 1, 'bbox': [2, 5, 2, 10], " + RUNS);
    assertThat(stopped(applyCoco())).contains("--crowds keep");

    done(applyCoco("--crowds", "keep"));
    assertThat(values("a.jpg", "boxes")).containsExactly(2, 5, 4, 15);
    assertThat(Arrays.stream(values("a.jpg", "instance_masks")).sum()).isEqualTo(20);
  }

  @Test
  void whatIsNotReadIsCounted() throws IOException {
    pictures("a.jpg");
    coco(
        A + "," + B,
        BOX + ", 'attributes': {'occluded': true, 'rotation': 0.0}, 'area': 5",
        BOX + ", 'iscrowd': 1",
        BOX + ", 'ignore': 1",
        "'bbox': [5, 5, 0, 9]",
        "{'image_id': 2, 'category_id': 1, " + BOX + "}",
        "{'image_id': 9, 'category_id': 1, " + BOX + "}");
    assertThat(done(applyCoco()))
        .contains(
            "dataset: 1 sample, 3 classes, 1 object",
            "2 annotations marked as a crowd",
            "1 box with no area",
            "1 annotation of no image",
            "not in the input, with 1 annotation (b.jpg)",
            "(attributes.occluded)");
  }

  @Test
  void aRectangleAmongPolygonsIsAnObjectWithAFilledMask() throws IOException {
    pictures("a.jpg");
    coco(
        A,
        "'bbox': [5, 5, 20, 20], 'segmentation': [[5, 5, 25, 5, 25, 25]]",
        "'bbox': [50, 10, 30, 40], 'segmentation': []");
    done(applyWith(pipeline("{steps: [], targets: {boxes_from_masks: true}}"), "in", COCO));

    assertThat(values("a.jpg", "boxes")).hasSize(8).endsWith(50, 10, 80, 50);
    assertThat(Arrays.stream(values("a.jpg", "instance_masks")).skip(8000).sum())
        .isEqualTo(30 * 40);
  }

  @Test
  void aTurnedRectangleIsBoxedAsItLies() throws IOException {
    pictures("a.jpg");
    coco(
        A,
        "'bbox': [30, 35, 40, 10], 'segmentation': [], 'attributes': {'rotation': 90}",
        "'bbox': [30, 39, 40, 2], 'attributes': {'rotation': 45.0}",
        "'segmentation': [[5, 5, 25, 5, 25, 25]]");
    assertThat(done(applyCoco())).contains("2 turned rectangles");

    assertThat(values("a.jpg", "boxes")).startsWith(45, 20, 55, 60);
    double[] masks = values("a.jpg", "instance_masks");
    // Clockwise, the right end goes down.
    assertThat(masks[8000 + 100 * 50 + 60]).isOne();
    assertThat(masks[8000 + 100 * 30 + 60]).isZero();
  }

  @Test
  void theDatasetIsTheImagesThatTheFileLists() throws IOException {
    pictures("a.jpg", "b.jpg", "c.jpg", "d.jpg");
    coco(A, BOX);
    assertThat(done(applyCoco())).contains("1 sample,", "left out: 3 images not in");
    assertThat(written()).containsExactly("a.jpg");
  }

  @Test
  void shardsKeepEachClassesNameAndId() throws IOException {
    pictures("a.jpg");
    coco(A, BOX);
    succeed("pack", at("in"), at("first"), "--coco", at("val.json"));
    succeed("pack", at("first"), at("again"));

    assertThat(at("again/classes.txt")).hasContent("person\nbike\nsign");
    assertThat(at("again/augstream.json")).content().contains("{\"name\":\"sign\",\"id\":13}]");
    assertThat(done(apply("again"))).contains("1 sample, 3 classes, 1 object");
    assertThat(values("a.jpg", "box_labels")).containsExactly(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'bbox': [0.1, 0.25, 0.3, 0.5]                                    | look like fractions
          'bbox': [10, 20, 30, 40], 'segmentation': [[.1, .2, .4, .2, .4, .6]] | look like fractions
          'bbox': [10, 20, 30, 40], 'keypoints': [0.2, 0.3, 2]             | look like fractions
          'bbox': [60, 50, 90, 70]                                         | x1, y1, x2, y2
          'bbox': [60, 50, 20, 10, 0.7]                                    | has 5 numbers
          'segments_info': []                                              | no bbox
          """)
  void coordinatesOfAnotherKindStop(String annotation, String cause) throws IOException {
    pictures("a.jpg");
    String written = annotation.replace("[.", "[0.").replace(" .", " 0.");
    coco(A, written, written, written);
    assertThat(stopped(applyCoco())).contains("val.json", cause);
  }

  @Test
  void anObjectWithNoBboxTakesItsHull() throws IOException {
    pictures("a.jpg");
    coco(
        A,
        "'segmentation': [[5, 6, 25, 7, 20, 30]]",
        "'bbox': [0, 0, 0, 0], " + RUNS,
        "'bbox': [], 'keypoints': [10, 12, 2, 0, 0, 0, 40, 50, 1]");
    done(applyCoco("--no-segments"));
    assertThat(values("a.jpg", "boxes")).containsExactly(5, 6, 25, 30, 2, 5, 4, 15, 10, 12, 40, 50);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                               | 'category_id': 7, 'bbox': [1, 2, 3, 4]              | category_id 7
          ``                               | 'bbox': [1, 2, 3, 4]                                | no category_id
          ``                               | 'category_id': 1, 'bbox': {'x': [1]}                | bbox must be a list
          ``                               | 'category_id': 1, 'segmentation': [[[1, 2], [3, 4]]] | made of numbers
          ``                               | 'category_id': 1, 'bbox': [0.1, 0.2, 0.3, 0.4]      | fractions
          , {'id': 3, 'file_name': 'b.jpg'} | 'category_id': 1, 'bbox': [1, 2, 3, 4]             | lists b.jpg twice
          , {'id': 2, 'file_name': 'c.jpg'} | 'category_id': 1, 'bbox': [1, 2, 3, 4]             | have one id, 2
          """)
  void oneOddEntryRejectsItsImageAlone(String image, String fields, String cause)
      throws IOException {
    pictures("a.jpg", "b.jpg");
    coco(A + "," + B + ", {'id': 8}" + image, "{" + fields + ", 'image_id': 2}", BOX);
    assertThat(rejected(applyCoco())).contains("rejected b.jpg", cause, "with no file_name");
    assertThat(written()).containsExactly("a.jpg");
    assertThat(values("a.jpg", "boxes")).containsExactly(10, 20, 40, 60);
  }

  @Test
  void anOddCategoryAndANameFromAnotherFolderArePointedOut() throws IOException {
    pictures("a.jpg");
    coco(A.replace("a.jpg", "seq1/a.jpg"), BOX);
    file("val.json", Files.readString(at("val.json")).replace("\"id\": 2,", "\"id\": [],"));
    assertThat(done(applyCoco()))
        .contains("2 classes, 1 object", "1 malformed category", "a.jpg with seq1/a.jpg");
  }

  @Test
  void captionsArePassedOn() throws IOException {
    pictures("a.jpg");
    coco(A, "{'image_id': 1, 'caption': 'A cat.'}", "{'image_id': 1, 'caption': 'Asleep.'}");
    done(applyCoco());
    assertThat(output("a.jpg").metadata().get("extra"))
        .isEqualTo("{\"image_id\":1,\"captions\":[\"A cat.\",\"Asleep.\"]}");
  }
}
