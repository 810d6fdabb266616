package io.augstream.importer;

import io.augstream.step.Kinds;
import java.util.Map;

/** The arguments that Albumentations saves as OpenCV's numbers. */
final class OpenCvArguments {
  private static final int NEAREST = 0;
  private static final int LINEAR = 1;
  private static final int AREA = 3;
  private static final int NEAREST_EXACT = 6;

  /** In a warp OpenCV itself reads AREA as LINEAR. */
  private static final Map<Integer, String> SAMPLINGS =
      Map.of(0, "nearest", 1, "bilinear", 2, "bicubic", 3, "bilinear", 5, "bilinear", 6, "nearest");

  /** OpenCV's REFLECT repeats the edge pixel, as our {@code symmetric} does. */
  private static final Map<Integer, String> BORDERS =
      Map.of(0, "constant", 1, "edge", 2, "symmetric", 4, "reflect");

  private OpenCvArguments() {}

  /** Takes {@code interpolation}, and what goes with it, for a resize or a warp. */
  static void sampling(SavedTransform saved, ImportedStep step, Conversion conversion) {
    int flag = saved.read("interpolation", LINEAR, Kinds.integer(0, NEAREST_EXACT));
    if (!SAMPLINGS.containsKey(flag)) {
      throw saved.refusal(
          "interpolation", "there is no Lanczos filter; use 0 (nearest), 1 (linear) or 2 (cubic)");
    }
    step.with("interpolation", SAMPLINGS.get(flag));
    saved.only(
        "mask_interpolation",
        "masks hold class ids, and are always sampled by nearest (0)",
        NEAREST,
        NEAREST_EXACT,
        null);
    if (conversion.declaration(step.name).parameters().stream()
        .anyMatch(parameter -> parameter.name().equals("antialias"))) {
      saved.only(
          "area_for_downscale",
          "masks hold class ids, and are never averaged; use 'image'",
          null,
          "image");
      boolean averages = flag == AREA || saved.take("area_for_downscale", null).content() != null;
      if (averages && !"bilinear".equals(SAMPLINGS.get(flag))) {
        throw saved.refusal(
            "area_for_downscale", "one filter serves both ways; set 'interpolation' to 1");
      }
      if (averages) {
        conversion.note(
            "Shrinking by area becomes an antialiased bilinear resize, which is a little softer.");
      }
      step.with("antialias", averages);
    }
  }

  /** Takes {@code border_mode}, which the step calls {@code modeName}, and the fills. */
  static void border(
      SavedTransform saved, ImportedStep step, String modeName, Conversion conversion) {
    String mode = BORDERS.get(saved.read("border_mode", 0, Kinds.integer(0, 4)));
    if (mode == null) {
      throw saved.refusal(
          "border_mode", "borders don't wrap; use 0 (constant), 1 (replicate), 2 or 4 (reflect)");
    }
    step.with(modeName, mode);
    if (mode.equals("constant")) {
      // Albumentations pads masks with 0, where our default is the ignored id.
      step.with("fill", conversion.output.fill(saved))
          .with("fill_mask", saved.read("fill_mask", 0, Kinds.classId()));
    }
    saved.allow("fill", "fill_mask");
  }
}
