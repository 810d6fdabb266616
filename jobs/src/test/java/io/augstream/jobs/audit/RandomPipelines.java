package io.augstream.jobs.audit;

import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.regex.Pattern;

/** Pipelines as people write them: a crop or resize, and up to five more steps, from a seed. */
final class RandomPipelines {
  /** In a step's text, {@code <a|b>} is either, and SIDE is the pipeline's output size. */
  private static final Pattern CHOICE = Pattern.compile("<([^<>]*)>");

  private static final String SAMPLING = "interpolation: <bilinear|bilinear|bicubic|nearest>";
  private static final String FILL = "fill: <0|0|128|255>";
  private static final String WARPING = SAMPLING + ", " + FILL;
  private static final String BORDERED =
      WARPING + ", border_mode: <constant|edge|reflect|symmetric>, p: 1";

  private static final List<String> SIZINGS =
      List.of(
          "random_resized_crop: {size: SIDE}",
          "random_resized_crop: {size: SIDE, " + SAMPLING + "}",
          "resize: {size: [SIDE, SIDE], " + SAMPLING + ", antialias: <true|true|false>}",
          "random_crop: {size: SIDE, padding: 4, pad_if_needed: true}",
          "letterbox: {size: SIDE}");

  private static final List<String> STEPS =
      List.of(
          "random_horizontal_flip",
          "d4",
          "pad: {padding: <1|4|9>, padding_mode: <constant|edge|reflect>}",
          "center_crop: {size: <24|SIDE>}",
          "resize: {size: <20|48|100>, " + SAMPLING + "}",
          "random_resized_crop: {size: SIDE, scale: [0.4, 1]}",
          "random_rotation: {degrees: <5|30|180>, expand: <false|true>, " + WARPING + "}",
          "random_affine: {degrees: <0|20>, translate: [0.1, 0.1], scale: [0.7, 1.3], shear: <0|10>, "
              + WARPING
              + "}",
          "random_perspective: {distortion_scale: <0.2|0.5>, p: 1, " + WARPING + "}",
          "affine: {scale: [0.5, 1.5], rotate: [-30, 30], " + BORDERED + "}",
          "shift_scale_rotate: {" + BORDERED + "}",
          "elastic_transform: {alpha: <20|50>, " + WARPING + "}",
          "grid_distortion: {" + BORDERED + "}",
          "optical_distortion: {distort_limit: [-0.3, 0.3], " + BORDERED + "}",
          "color_jitter: {brightness: 0.4, contrast: 0.4, saturation: 0.4, hue: <0|0.1>}",
          "color_jitter: {brightness: 0.8, contrast: 0.8, saturation: 0.8, hue: 0.2}",
          "random_photometric_distort",
          "hue_saturation_value: {p: 1}",
          "hsv_gain: {hue: 0.015, saturation: 0.7, value: 0.4}",
          "random_brightness_contrast: {p: 1}",
          "random_gamma: {gamma_limit: <[80, 120]|[40, 200]>, p: 1}",
          "rgb_shift: {p: 1}",
          "<grayscale|random_invert|random_channel_permutation>",
          "random_solarize: {threshold: <64|128|192>}",
          "random_posterize: {bits: <2|4|6>}",
          "random_autocontrast",
          "random_equalize",
          "clahe",
          "random_adjust_sharpness: {sharpness_factor: <0|2|4>}",
          "sharpen: {method: <kernel|gaussian>}",
          "gaussian_blur: {kernel_size: <3|9>}",
          "<blur|median_blur|motion_blur>",
          "<gaussian_noise|gauss_noise>",
          "jpeg: {quality: <[20, 60]|[60, 95]>}",
          "random_erasing",
          "<coarse_dropout|cutout: {size: 8}>",
          "trivial_augment_wide",
          "<rand_augment|auto_augment|aug_mix|trivial_augment_wide>: {" + WARPING + "}",
          "timm_rand_augment: {magnitude: 9, magnitude_std: 0.5, increasing: true}");

  private RandomPipelines() {}

  static Pipeline of(int seed) {
    return Pipelines.parse("random-" + seed, text(seed));
  }

  static String text(int seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    List<String> steps = new ArrayList<>();
    for (int count = random.nextInt(1, 6); count > 0; count--) {
      steps.add(pick(STEPS, random));
    }
    steps.add(random.nextInt(6) == 0 ? 1 : 0, pick(SIZINGS, random));
    String side = pick(List.of("16", "32", "32", "64", "64", "96", "128", "224"), random);
    String file = "reorder: <none|none|pointwise>\nsteps:\n  - " + String.join("\n  - ", steps);
    return CHOICE
        .matcher(file.replace("SIDE", side))
        .replaceAll(choice -> pick(List.of(choice.group(1).split("\\|", -1)), random));
  }

  private static String pick(List<String> options, Random random) {
    return options.get(random.nextInt(options.size()));
  }
}
