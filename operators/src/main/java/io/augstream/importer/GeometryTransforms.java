package io.augstream.importer;

import static java.util.Map.entry;

import io.augstream.step.Kinds;
import io.augstream.step.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The transforms that move or cover pixels, and so mean the same before and after Normalize. */
final class GeometryTransforms {
  static final Map<String, Translation> ALL =
      Map.ofEntries(
          entry("Affine", boxesByCorners(GeometryTransforms::affine)),
          entry("CenterCrop", GeometryTransforms::centerCrop),
          entry("CoarseDropout", GeometryTransforms::coarseDropout),
          entry("D4", Translation.same("d4")),
          entry("ElasticTransform", distortion("elastic_distortion")),
          entry("GridDistortion", distortion("grid_distortion")),
          entry("HorizontalFlip", Translation.renamed("random_horizontal_flip")),
          entry("LongestMaxSize", Translation.same("longest_max_size")),
          entry("OpticalDistortion", distortion("optical_distortion")),
          entry("Pad", GeometryTransforms::pad),
          entry("PadIfNeeded", Translation.same("pad_if_needed").only("padding", 0)),
          entry(
              "RandomCrop",
              (saved, conversion) -> padded(sized("random_crop", saved), saved, conversion)),
          entry("RandomResizedCrop", Translation.same("random_resized_crop")),
          entry("RandomRotate90", Translation.same("random_rotate90")),
          entry("Resize", GeometryTransforms::resize),
          entry("Rotate", boxesByCorners(Translation.same("rotate"))),
          entry("ShiftScaleRotate", boxesByCorners(Translation.same("shift_scale_rotate"))),
          entry("SmallestMaxSize", Translation.same("smallest_max_size")),
          entry("Transpose", Translation.same("transpose")),
          entry("VerticalFlip", Translation.renamed("random_vertical_flip")));

  private GeometryTransforms() {}

  private static Translation boxesByCorners(Translation translation) {
    return translation.only("rotate_method", "largest_box");
  }

  private static Translation distortion(String name) {
    return (saved, conversion) -> {
      // Both are ways of finding where a keypoint's pixel went, which is what targets always do.
      saved.read("keypoint_remapping_method", "mask", Kinds.word("mask", "direct"));
      return Translation.same(name).of(saved, conversion);
    };
  }

  private static ImportedStep affine(SavedTransform saved, Conversion conversion) {
    ImportedStep step = Translation.same("affine").of(saved, conversion);
    for (String argument :
        List.of("scale", "translate_percent", "translate_px", "rotate", "shear")) {
      if (saved.has(argument)) {
        Value value = shortest(saved.require(argument));
        boolean still = argument.startsWith("translate") && Objects.equals(value.content(), 0L);
        step.with(argument, still ? null : value);
      }
    }
    return step;
  }

  /** Says once what is the same for both axes, or at both ends of a range. */
  private static Value shortest(Value value) {
    Map<String, Value> axes = value.entries();
    List<Value> pair =
        axes != null && axes.keySet().equals(Set.of("x", "y"))
            ? List.copyOf(axes.values())
            : value.items();
    return pair != null && pair.size() == 2 && pair.get(0).toString().equals(pair.get(1).toString())
        ? shortest(pair.get(0))
        : value;
  }

  private static ImportedStep resize(SavedTransform saved, Conversion conversion) {
    ImportedStep step = sized("resize", saved);
    OpenCvArguments.sampling(saved, step, conversion);
    return step;
  }

  private static ImportedStep centerCrop(SavedTransform saved, Conversion conversion) {
    if (!saved.read("pad_if_needed", false, Kinds.bool())) {
      conversion.note(
          "center_crop pads an image that is too small, where CenterCrop raises an error.");
    }
    return padded(sized("center_crop", saved).with("rounding", "down"), saved, conversion);
  }

  private static ImportedStep sized(String name, SavedTransform saved) {
    return new ImportedStep(name, saved, 1)
        .with("size", List.of(side(saved, "height"), side(saved, "width")));
  }

  private static int side(SavedTransform saved, String argument) {
    return saved.read(argument, null, Kinds.side());
  }

  /** A crop that pads first does so as {@code PadIfNeeded} does. */
  private static ImportedStep padded(
      ImportedStep crop, SavedTransform saved, Conversion conversion) {
    if (!saved.read("pad_if_needed", false, Kinds.bool())) {
      saved.allow("pad_position", "border_mode", "fill", "fill_mask");
      return crop;
    }
    ImportedStep pad =
        new ImportedStep("pad_if_needed", saved.line, 1)
            .with("min_height", side(saved, "height"))
            .with("min_width", side(saved, "width"))
            .with("position", saved.take("pad_position", "center"));
    OpenCvArguments.border(saved, pad, "border_mode", conversion);
    return pad.before(crop, conversion);
  }

  private static ImportedStep pad(SavedTransform saved, Conversion conversion) {
    ImportedStep step = new ImportedStep("pad", saved, 1).with("padding", saved.take("padding", 0));
    OpenCvArguments.border(saved, step, "padding_mode", conversion);
    return step;
  }

  private static ImportedStep coarseDropout(SavedTransform saved, Conversion conversion) {
    ImportedStep step = Translation.same("coarse_dropout").of(saved, conversion);
    boolean drawn = saved.take("fill", 0).content() instanceof String;
    if (drawn && !conversion.output.isNormalized()) {
      saved.only("fill", "use a colour, or random_uniform", "random_uniform");
      step.copy(saved, "fill");
    } else {
      step.with("fill", conversion.output.fill(saved));
    }
    if (conversion.targets.hasPoints()) {
      conversion.note(
          "coarse_dropout leaves boxes and keypoints as they are; CoarseDropout shrinks or drops those under a hole.");
    }
    return step.copy(saved, "fill_mask");
  }
}
