package io.augstream.importer;

import static io.augstream.importer.SavedFiles.compose;
import static io.augstream.importer.SavedFiles.container;
import static io.augstream.importer.SavedFiles.imported;
import static io.augstream.importer.SavedFiles.transform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.pipeline.PipelineException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalsTest {
  private static void assertRefused(String saved, String... words) {
    assertThatThrownBy(() -> imported(saved))
        .isInstanceOf(PipelineException.class)
        .hasMessageContainingAll(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Resize | height: 3, width: 4 | interpolation: 4
      Resize | height: 3, width: 4 | mask_interpolation: 1
      Resize | height: 3, width: 4 | area_for_downscale: image_mask
      Resize | height: 3 | width: -4
      Affine | p: 1 | border_mode: 3
      Affine | p: 1 | rotate_method: ellipse
      Affine | p: 1 | scale: [2, 1]
      Affine | p: 1 | fill_mask: -1
      Affine | p: 1 | fill: 300
      Affine | rotate: 0 | p: 1.5
      Blur | p: 0.5 | always_apply: true
      PadIfNeeded | p: 1 | padding: 3
      CoarseDropout | p: 1 | fill: inpaint_ns
      CoarseDropout | p: 1 | fill: random
      ToGray | p: 1 | method: pca
      ToGray | p: 1 | num_output_channels: 1
      ImageCompression | p: 1 | compression_type: webp
      GaussNoise | p: 1 | noise_scale_factor: 0.5
      GaussNoise | p: 1 | var_limit: [10, 50]
      Solarize | p: 1 | threshold_range: [0.2, 0.8]
      Normalize | mean: 0 | normalization: min_max
      Normalize | mean: 0 | std: 0
      Normalize | mean: 0 | p: 0.5
      OneOf | transforms: [] | n: 2
      OneOf | p: 1 | transforms: 3
      """)
  void anArgumentIsRefusedByNameAndLine(String name, String fine, String refused) {
    assertRefused(
        compose("", transform(name, fine + ",\n " + refused)),
        "saved:3: ",
        "'" + refused.split(":", 2)[0] + "'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      bbox_params: {format: coco, min_area: 16} | 'min_area'
      bbox_params: {format: coco, min_width: 2, min_height: 3} | 'min_height'
      bbox_params: {format: coco, strange: 1} | 'strange'
      keypoint_params: {format: xysa} | 'format'
      additional_targets: {depth: image} | 'additional_targets'
      """)
  void aSettingOfComposeIsRefusedByName(String setting, String name) {
    assertRefused(compose(setting), name);
  }

  @Test
  void nestedSettingsMustAgree() {
    String boxes = "bbox_params: {format: coco}";
    assertThat(imported(compose(boxes, container("Compose", boxes))).text()).contains("steps: []");
    assertRefused(
        compose(boxes, container("Compose", "bbox_params: {format: yolo}")), "'bbox_params'");
  }

  @Test
  void normalizeMustReachEverySampleAfterEveryColorChange() {
    assertRefused(compose("p: 0.9", transform("Normalize", "")), "Normalize", "'p' below 1");
    assertRefused(
        compose("", transform("Normalize", ""), transform("RandomGamma", "")),
        "saved:3: ",
        "RandomGamma",
        "after Normalize");
    assertRefused(compose("", transform("Normalize", ""), transform("Pad", "fill: 114")), "'fill'");
  }

  @Test
  void allRefusalsComeAtOnce() {
    assertRefused(
        compose(
            "",
            transform("RandomRain", ""),
            transform("mine.Blur", ""),
            container("OneOf", "", transform("Blur", "odd: 1"))),
        "saved:2: can't import RandomRain",
        "\nsaved:3: can't import mine.Blur",
        "\nsaved:5: can't honour 'odd'");
  }

  @Test
  void otherFilesAreToldApart() {
    assertRefused("steps: [blur]", "not a saved Albumentations pipeline");
    assertRefused("", "not a saved Albumentations pipeline");
    assertRefused("transform: [1]", "__class_fullname__");
    assertRefused(compose("", transform("Blur", "p: 1, p: 0")), "'p' is given twice");
  }
}
