package io.augstream.importer;

import static java.util.Map.entry;

import io.augstream.step.IntRange;
import io.augstream.step.Kinds;
import io.augstream.step.Range;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The transforms that change colors, which can't follow Normalize. */
final class ColorTransforms {
  /** How many sigmas Albumentations' Gaussian kernel reaches when its side is left open. */
  private static final double REACH = 3.5;

  static final Map<String, Translation> ALL =
      Map.ofEntries(
          entry("Blur", Translation.same("blur")),
          entry("CLAHE", Translation.same("clahe")),
          entry("ChannelShuffle", Translation.renamed("random_channel_permutation")),
          entry("ColorJitter", ColorTransforms::colorJitter),
          entry("GaussNoise", Translation.same("gauss_noise").only("noise_scale_factor", 1)),
          entry("GaussianBlur", ColorTransforms::gaussianBlur),
          entry("HueSaturationValue", Translation.same("hue_saturation_value")),
          entry(
              "ImageCompression",
              Translation.same("image_compression").only("compression_type", "jpeg")),
          entry("InvertImg", Translation.renamed("random_invert")),
          entry("MedianBlur", Translation.same("median_blur")),
          entry("MotionBlur", Translation.same("motion_blur")),
          entry("Posterize", ColorTransforms::posterize),
          entry("RGBShift", ColorTransforms::rgbShift),
          entry("RandomBrightnessContrast", Translation.same("random_brightness_contrast")),
          entry("RandomGamma", Translation.same("random_gamma")),
          entry("Sharpen", Translation.same("sharpen")),
          entry("Solarize", ColorTransforms::solarize),
          entry("ToGray", Translation.same("to_gray").only("num_output_channels", 3)));

  private ColorTransforms() {}

  private static ImportedStep colorJitter(SavedTransform saved, Conversion conversion) {
    ImportedStep step = new ImportedStep("color_jitter", saved, 0.5);
    for (String factor : List.of("brightness", "contrast", "saturation")) {
      step.with(factor, saved.take(factor, List.of(0.8, 1.2)));
    }
    return step.with("hue", saved.take("hue", List.of(-0.5, 0.5)));
  }

  /** It saves its base class's arguments too, which only restate the three limits. */
  private static ImportedStep rgbShift(SavedTransform saved, Conversion conversion) {
    saved.allow("noise_params");
    return Translation.same("rgb_shift")
        .only("noise_type", "uniform")
        .only("spatial_mode", "constant")
        .only("approximation", 1)
        .of(saved, conversion);
  }

  /** The side is any whole number of the range, made odd; 0 stands for as wide as needed. */
  private static ImportedStep gaussianBlur(SavedTransform saved, Conversion conversion) {
    Range sigma =
        saved.read(
            "sigma_limit",
            List.of(0.5, 3),
            Kinds.range(0, 36)
                .or(Kinds.positive(36).map(x -> new Range(0, x)))
                .where(range -> range.high() > 0, "[low, high] from 0 to 36, not both 0"));
    IntRange sides =
        saved.read(
            "blur_limit",
            0,
            Kinds.integer(0, Kinds.MAX_KERNEL_SIDE)
                .map(x -> new IntRange(0, x))
                .or(Kinds.intRange(0, Kinds.MAX_KERNEL_SIDE)));
    // A sigma of 0 is not allowed, and one this small blurs nothing either.
    List<Double> sigmas =
        List.of(Math.max(sigma.low(), Math.min(1e-3, sigma.high())), sigma.high());
    int open = 2 * (int) (REACH * sigma.high()) + 1;
    return anyOf(
        saved,
        sides,
        side -> side == 0 ? open : side | 1,
        conversion,
        side ->
            new ImportedStep("gaussian_blur", saved, 0.5)
                .with("kernel_size", side)
                .with("sigma", sigmas));
  }

  private static ImportedStep posterize(SavedTransform saved, Conversion conversion) {
    IntRange bits = saved.read("num_bits", 4, Kinds.intRange(1, 8));
    return anyOf(
        saved,
        bits,
        IntUnaryOperator.identity(),
        conversion,
        kept -> new ImportedStep("random_posterize", saved, 0.5).with("bits", kept));
  }

  private static ImportedStep solarize(SavedTransform saved, Conversion conversion) {
    Range share =
        saved.read(
            "threshold_range",
            List.of(0.5, 0.5),
            Kinds.range(0, 1)
                .where(range -> range.low() == range.high(), "one fixed share, as [x, x]"));
    return new ImportedStep("random_solarize", saved, 0.5)
        .with("threshold", Math.ceil(255 * share.low()));
  }

  /** Where Albumentations draws a whole number that our step takes as fixed, a choice of steps. */
  private static ImportedStep anyOf(
      SavedTransform saved,
      IntRange drawn,
      IntUnaryOperator setting,
      Conversion conversion,
      IntFunction<ImportedStep> step) {
    Map<Integer, Integer> counts = new LinkedHashMap<>();
    IntStream.rangeClosed(drawn.low(), drawn.high())
        .map(setting)
        .forEach(value -> counts.merge(value, 1, Integer::sum));
    if (counts.size() == 1) {
      return step.apply(setting.applyAsInt(drawn.low()));
    }
    double all = drawn.high() - drawn.low() + 1;
    List<ImportedStep> choices = new ArrayList<>();
    counts.forEach((value, count) -> choices.add(step.apply(value).withP(count / all)));
    return new ImportedStep("one_of", saved, 0.5)
        .with("transforms", conversion.written(choices, true, saved.line));
  }
}
