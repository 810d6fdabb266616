package io.augstream.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.step.Parameter;
import io.augstream.step.StepCatalog;
import io.augstream.step.Value;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalsTest {
  /** A tilde stands for a line break. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ""                                                | 1 | needs 'steps'
          - grayscale                                       | 1 | the pipeline takes a map
          steps:                                            | 1 | 'steps' in the pipeline must be a list
          seed: 1~step: []                                  | 2 | unknown key 'step' in the pipeline; did you mean 'steps'?
          steps:~- grayscale~- random_resize_crop           | 3 | did you mean 'random_resized_crop'?
          steps: [RandomIoUCrop]                            | 1 | did you mean 'random_iou_crop'?
          steps: [horizontal_flipp]                         | 1 | horizontal_flip'?
          steps:~- resize:~    size: 9~    antialas: true   | 4 | unknown key 'antialas' in resize; did you mean 'antialias'?
          steps:~- resize:~  size: 9                        | 2 | indent parameters under the name
          steps:~- resize: 256                              | 2 | resize takes a map with keys among size
          steps:~- resize: {size:256}                       | 2 | put a space after the colon
          steps:~- center_crop                              | 2 | center_crop needs 'size'
          steps:~- center_crop: {size: 65536}               | 2 | from 1 to 65535; got 65536
          steps:~- center_crop: {size: 22.5}                | 2 | whole pixels
          steps:~- center_crop: {size: [9, 22.5]}           | 2 | (22.5 is not a whole number)
          steps:~- center_crop: {size: 4294967297}          | 2 | (4294967297 is above the limit of 65535)
          steps:~- gaussian_blur: {kernel_size: 3, sigma: 1e300} | 2 | above 0, up to 1000000, or [low, high] of such; got 1.0E300 (1.0E300 is above the limit of 1000000)
          steps:~- random_rotation: {degrees: 9, center: [0, -.inf]} | 2 | (-Infinity is below the limit of -1000000)
          steps:~- affine: {scale: {y: [1, .nan]}}          | 2 | (NaN is not a number)
          steps: []~targets: {mask_map: {1: 99999999999999999999}} | 2 | is above the limit of 65535)
          steps:~- center_crop: {size: '224'}               | 2 | got '224', which is text
          steps:~- random_invert: {p: .nan}                 | 2 | 'p' in random_invert must be a number from 0 to 1
          steps:~- random_invert: {p: 0.1, p: 0.2}          | 2 | 'p' is given twice
          steps: []~seed: 1~steps: []                       | 3 | 'steps' is given twice, first on line 1
          steps:~- resize: {size: 9, interpolation: cubic}  | 2 | did you mean 'bicubic'?
          steps:~- resize: {size: 9, antialias: yes}        | 2 | true or false
          steps:~- resize: {size: 9, max_size: 9}           | 2 | resize: 'max_size' must be above 'size'
          steps:~- gaussian_blur: {kernel_size: 257}        | 2 | from 1 to 255
          steps:~- compose:~    transforms:~    - pda       | 4 | did you mean 'pad'?
          steps:~- normalize: {mean: 0.5}                   | 2 | under 'output'
          steps:~- to_dtype                                 | 2 | under 'output'
          steps:~- sanitize_bounding_boxes                  | 2 | 'targets'
          steps: []~output: {mean: [124, 116, 104]}         | 2 | from 0 to 1
          steps: []~output: {std: 0}                        | 2 | 'std' in output
          steps: []~output: {dtype: float64}                | 2 | uint8, float32, float16 or bfloat16
          steps: []~targets: {flip_pairs: [[1, 2], [2, 3]]} | 2 | no joint twice
          steps: []~targets: {mask_map: {1: 2, 01: 3}}      | 2 | 'mask_map'
          steps: []~seed: 18446744073709551616              | 2 | 64 bits
          steps: []~views: 0                                | 2 | from 1 to 256
          steps: [{ten_crop: {size: 2}}]~views: 26          | 2 | at most 256 views
          steps: []~views:~- {count: 256}~- {}              | 4 | at most 256 views
          steps: []~views:~- steps: [mix_up]                | 3 | can't mix samples
          steps: []~views:~- steps: [{compose: {transforms: [{five_crop: {size: 2}}]}}] | 3 | several outputs
          steps:~- five_crop: {size: 4}~- five_crop: {size: 2} | 3 | only one step
          steps: [mix_up, mix_up, mix_up, mix_up, mix_up, mix_up, mix_up, mix_up,~ cut_mix] | 2 | at most 256 labels
          steps: [grayscale~seed: 1                         | 2 | not valid YAML
          steps: []~---~steps: []                           | 2 | single document
          steps: *missing                                   | 1 | not valid YAML
          steps: &self [*self]                              | 1 | nested more than 64 deep
          steps: []~seed: !!python/tuple 1                  | 2 | tagged
          steps: []~seed: !!int one                         | 2 | tagged
          """)
  void aMistakeIsNamedWithItsLine(String text, int line, String message) {
    assertThatThrownBy(() -> Pipelines.parse("my.yaml", text.replace('~', '\n')))
        .isInstanceOf(PipelineException.class)
        .hasMessageStartingWith("my.yaml:" + line + ": ")
        .hasMessageContaining(message)
        .hasMessageNotContaining("\n");
  }

  @Test
  void everyNumericParameterNamesTheLimitThatANumberBreaks() {
    Map<Double, String> causes =
        Map.of(
            1e300,
            "1.0E300 is above the limit of ",
            Double.NEGATIVE_INFINITY,
            "-Infinity is below the limit of ",
            Double.NaN,
            "NaN is not a number");
    List<Parameter<?>> numeric =
        StepCatalog.load().values().stream()
            .flatMap(step -> step.parameters().stream())
            .filter(
                parameter -> parameter.kind().schema().toString().matches(".*(number|integer).*"))
            .toList();
    assertThat(numeric).hasSizeGreaterThan(200);
    for (Parameter<?> parameter : numeric) {
      causes.forEach(
          (number, cause) ->
              assertThat(List.of(number, List.of(number, number)))
                  .as("%s", parameter)
                  .anyMatch(given -> parameter.kind().cause(Value.of(given, 1)).contains(cause)));
    }
  }

  @Test
  void deepNestingIsRefused() {
    assertThatThrownBy(() -> Pipelines.parse("f", "steps: " + "[".repeat(100_000)))
        .hasMessageContaining("nested more than 64 deep");
  }

  @Test
  void aliasesThatMultiplyAreRefused() {
    StringBuilder text = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 50; i++) {
      text.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    assertThatThrownBy(() -> Pipelines.parse("f", text.toString()))
        .hasMessageContaining("with aliases written out");
  }

  @Test
  void aDamagedFileIsReadOrRefusedButNeverCrashes() {
    String whole = Pipelines.load("deit").resolved();
    String marks = "{}[]:,-&*!#|>'\"%@ \n\t0.e?<";
    SplittableRandom random = new SplittableRandom(1);
    int refused = 0;
    for (int i = 0; i < 400; i++) {
      StringBuilder text = new StringBuilder(whole);
      text.setCharAt(random.nextInt(whole.length()), marks.charAt(random.nextInt(marks.length())));
      try {
        Pipeline read = Pipelines.parse("f", text.toString());
        assertThat(Pipelines.parse("f", read.resolved()).digest()).isEqualTo(read.digest());
      } catch (PipelineException e) {
        assertThat(e).hasMessageStartingWith("f:");
        refused++;
      }
    }
    assertThat(refused).isBetween(300, 399);
  }
}
