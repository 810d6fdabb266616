package io.augstream.importer;

import static io.augstream.importer.SavedFiles.body;
import static io.augstream.importer.SavedFiles.compose;
import static io.augstream.importer.SavedFiles.container;
import static io.augstream.importer.SavedFiles.imported;
import static io.augstream.importer.SavedFiles.transform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.augstream.image.Size;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.steps.Pictures;
import io.augstream.steps.Trial;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ImporterTest {
  private static final Map<String, String> NEEDED =
      Map.of(
          "CenterCrop",
          "height: 9, width: 9",
          "RandomCrop",
          "height: 9, width: 9",
          "Resize",
          "height: 9, width: 9",
          "RandomResizedCrop",
          "size: [9, 9]",
          "LongestMaxSize",
          "max_size: 9",
          "SmallestMaxSize",
          "max_size: 9");

  @Test
  void printsAFileAsAPersonWouldWriteIt() {
    String saved =
        compose(
            "p: 1.0, bbox_params: {format: pascal_voc, label_fields: [kind], min_area: 0.0, min_visibility: 0.25, min_width: 3.0, min_height: 3.0, check_each_transform: false, clip: true, max_accept_ratio: 20}, keypoint_params: null, additional_targets: {}, is_check_shapes: true",
            transform(
                "SmallestMaxSize",
                "p: 1.0, max_size: 300, max_size_hw: null, interpolation: 2, mask_interpolation: 0, area_for_downscale: null"),
            transform(
                "Affine",
                "p: 0.7, scale: {x: [0.9, 1.2000000000000002], y: [0.9, 1.2000000000000002]}, shear: {x: [-5.0, 5.0], y: [0.0, 0.0]}, rotate: [0.0, 0.0], translate_px: {x: [0, 0], y: [0, 0]}, translate_percent: null, border_mode: 2, fill: 0.0, fill_mask: 0.0, rotate_method: largest_box"),
            container(
                "OneOf",
                "p: 0.3",
                transform("Sharpen", "p: 1.0, alpha: [0.2, 0.5]"),
                transform("NoOp", "p: 0.5")),
            transform(
                "Normalize",
                "p: 1.0, mean: 0.5, std: [0.2, 0.25, 0.3], max_pixel_value: 255.0, normalization: standard"),
            transform("ToTensorV2", "p: 1.0, transpose_mask: false"));
    assertThat(imported(saved).notes()).isEmpty();
    assertThat(body(saved))
        .isEqualTo(
            """
        steps:
          - smallest_max_size: {max_size: 300, interpolation: bicubic, antialias: false}
          - affine: {scale: [0.9, 1.2], shear: {x: [-5, 5], y: [0, 0]}, border_mode: symmetric, p: 0.7}
          - one_of:
              p: 0.3
              transforms:
                - sharpen: {p: 1}
                - compose: {transforms: [], p: 0.5}
        targets: {min_box_visibility: 0.25, min_box_side: 3, max_box_aspect: 20}
        output: {dtype: float32, mean: [0.5, 0.5, 0.5], std: [0.2, 0.25, 0.3]}
        """);
  }

  static Stream<String> everyTransform() {
    return Stream.concat(
            GeometryTransforms.ALL.keySet().stream(), ColorTransforms.ALL.keySet().stream())
        .sorted();
  }

  @ParameterizedTest
  @MethodSource("everyTransform")
  void everyTransformRunsAndRefusesAStrangeArgument(String name) {
    String arguments = "p: 1, " + NEEDED.getOrDefault(name, "");
    Trial trial = Trial.of(imported(compose("", transform(name, arguments))).text());
    assertThat(trial.onEachEngine(Sample.of("a", Pictures.scene(new Size(20, 16), 0))))
        .isNotEmpty();
    assertThatThrownBy(() -> imported(compose("", transform(name, "strange: 1, " + arguments))))
        .hasMessageStartingWith("saved:2: can't honour 'strange' in " + name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Resize | height: 3, width: 4 | resize: {size: [3, 4], antialias: false}
      Resize | height: 3, width: 4, interpolation: 3 | resize: {size: [3, 4]}
      RandomResizedCrop | size: [3, 4], area_for_downscale: image | random_resized_crop: {size: [3, 4]}
      albumentations.augmentations.transforms.HorizontalFlip | always_apply: false | random_horizontal_flip: {p: 0.5}
      CenterCrop | height: 3, width: 4 | center_crop: {size: [3, 4], rounding: down}
      Rotate | limit: [0, 9], border_mode: 4 | rotate: {limit: [0, 9], border_mode: reflect, p: 0.5}
      PadIfNeeded | min_height: null, pad_height_divisor: 8 | pad_if_needed: {pad_height_divisor: 8, fill_mask: 0}
      Pad | padding: [1, 2], border_mode: 1 | pad: {padding: [1, 2], padding_mode: edge}
      ElasticTransform | alpha: 9, fill_mask: 255.0 | elastic_distortion: {alpha: 9, fill_mask: 255, p: 0.5}
      CoarseDropout | fill: random_uniform, fill_mask: null | coarse_dropout: {fill: random_uniform, p: 0.5}
      GaussianBlur | blur_limit: [0, 0], sigma_limit: [1, 2] | gaussian_blur: {kernel_size: 15, sigma: [1, 2], p: 0.5}
      GaussianBlur | blur_limit: [4, 5] | gaussian_blur: {kernel_size: 5, sigma: [0.5, 3], p: 0.5}
      Solarize | threshold_range: [0.5, 0.5] | random_solarize: {threshold: 128, p: 0.5}
      ChannelShuffle | p: 1 | random_channel_permutation
      """)
  void translates(String name, String arguments, String step) {
    assertThat(body(compose("", transform(name, arguments))))
        .isEqualTo("steps:\n  - " + step + "\n");
  }

  @Test
  void aCropPadsFirstWhereItSaysSo() {
    String crop =
        transform(
            "CenterCrop",
            "height: 1, width: 3, pad_if_needed: true, pad_position: top_right, fill: 9");
    Trial.of(body(compose("", crop))).assertMakes("1 2 / 3 4 / 5 6 / 7 8", "9 3 4");
  }

  @Test
  void jsonWithAByteOrderMarkAndCarriageReturnsReadsAsYamlDoes() {
    String json =
        "\uFEFF{\r\n\"transform\": {\"__class_fullname__\": \"Blur\", \"p\": 1e-1, \"blur_limit\": [3.0, 5]},\r\n\"author\": 1}\r\n";
    assertThat(body(json))
        .isEqualTo(
            body("transform:\n  __class_fullname__: Blur\n  blur_limit:\n  - 3\n  - 5\n  p: 0.1\n"))
        .isEqualTo("steps:\n  - blur: {blur_limit: [3, 5], p: 0.1}\n");
  }

  @Test
  void normalizingInAnyUnitGivesAlbumentationsNumbers() {
    for (String normalizing :
        List.of(
            transform("Normalize", "mean: 102, std: 51, max_pixel_value: 1"),
            transform("Normalize", "mean: 0.4, std: 0.2"),
            transform("ToFloat", "max_value: 510")
                + ", "
                + transform("Normalize", "mean: 0.2, std: 0.1, max_pixel_value: 1"))) {
      for (Outcome.Augmented made :
          Trial.of(body(compose("", normalizing)))
              .onEachEngine(Sample.of("a", Pictures.row(0, 102, 255)))) {
        assertThat(Trial.elements(made.tensor("image")))
            .containsExactly(new double[] {-2, 0, 3}, within(1e-5));
      }
    }
  }

  @Test
  void aFillAfterNormalizeIsInNormalizedUnits() {
    String normalize = transform("Normalize", "mean: 0.4, std: 0.2");
    Trial.of(
            body(
                compose(
                    "",
                    normalize,
                    transform("Pad", "padding: [1, 0, 0, 0]"),
                    transform("Pad", "padding: [1, 0, 0, 0], fill: -1"))))
        .assertMakes("7", "51 102 7");
  }

  @Test
  void aSeedOfZeroIsKeptAndAnAbsentOneIsNotInvented() {
    assertThat(imported(compose("seed: 0")).text()).contains("seed: 0");
    assertThat(imported(compose("seed: null")).text()).doesNotContain("seed:");
  }

  @Test
  void aFileOfAnOlderReleaseIsNoted() {
    assertThat(imported(compose("").replace("2.0.8", "1.3.1")).notes())
        .anyMatch(note -> note.contains("before Albumentations 2"));
  }

  @Test
  void whatTheTrainerMustChangeIsNotedByName() {
    AlbumentationsImporter.Imported imported =
        imported(
            compose(
                "seed: 7, bbox_params: {format: yolo, label_fields: [a, b]}, keypoint_params: {format: xy}",
                transform("CoarseDropout", "")));
    assertThat(imported.text())
        .contains("seed: 7", "targets: {flip_pairs: []}", "# - Boxes come out as");
    assertThat(String.join("\n", imported.notes()))
        .contains(
            "'format' yolo", "'label_fields'", "'remove_invisible'", "under a hole", "layout: hwc");
  }
}
