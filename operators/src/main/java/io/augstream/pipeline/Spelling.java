package io.augstream.pipeline;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the valid name that a user most likely meant. */
public final class Spelling {
  private Spelling() {}

  /** Says what to write instead. Some of torchvision's transforms are not steps here. */
  static String unknownStep(String name, Collection<String> valid) {
    String instead =
        switch (bare(name)) {
          case "normalize",
              "todtype",
              "totensor",
              "totensorv2",
              "toimage",
              "tofloat",
              "piltotensor",
              "convertimagedtype",
              "topuretensor" ->
              "say it under 'output', as in output: {dtype: float32, mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225]}";
          case "sanitizeboundingboxes", "clampboundingboxes" ->
              "boxes are always clipped, and 'targets' says which are dropped";
          case "rgb", "torgb" -> "every image is made RGB as it is decoded";
          default -> "";
        };
    return instead.isEmpty()
        ? "unknown step '" + shown(name) + "'" + suggestion(name, valid)
        : "'" + name + "' is not a step; " + instead;
  }

  /** What the user wrote, cut down to fit one line of a message. */
  public static String shown(Object written) {
    return StringUtils.abbreviate(StringUtils.normalizeSpace(written.toString()), 80);
  }

  /** The end of a message, such as {@code ; did you mean 'scale'?}. */
  static String suggestion(String given, Collection<String> valid) {
    String typed = bare(shown(given));
    return valid.stream()
        .min(Comparator.comparingDouble(name -> distance(typed, bare(name))))
        .map(name -> "; did you mean '" + name + "'?")
        .orElse("");
  }

  /** A name that holds the other whole, as {@code gaussian_blur} holds {@code blur}, is near. */
  private static double distance(String typed, String name) {
    double edits = new DamerauLevenshteinDistance().apply(typed, name);
    boolean held = name.contains(typed) || (name.length() > 3 && typed.contains(name));
    return held ? Math.min(edits, 2 + edits / 100) : edits;
  }

  private static String bare(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
  }
}
