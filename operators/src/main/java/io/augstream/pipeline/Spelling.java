package io.augstream.pipeline;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the valid name that a user most likely meant. */
final class Spelling {
  private Spelling() {}

  /** The end of a message, such as {@code ; did you mean 'scale'?}. */
  static String suggestion(String given, Collection<String> valid) {
    String typed = bare(given);
    return valid.stream()
        .min(Comparator.comparingDouble(name -> distance(typed, bare(name))))
        .map(name -> "; did you mean '" + name + "'?")
        .orElse("");
  }

  /** A name that holds the other whole, as {@code gaussian_blur} holds {@code blur}, is near. */
  private static double distance(String typed, String name) {
    double edits = LevenshteinDistance.getDefaultInstance().apply(typed, name);
    boolean held = name.contains(typed) || (name.length() > 3 && typed.contains(name));
    return held ? Math.min(edits, 2 + edits / 100) : edits;
  }

  private static String bare(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
  }
}
