package io.augstream.dataset;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Collects what was left out of a dataset, and what else its user should know. */
final class Notes {
  private static final int MOST_NAMED = 8;

  private final List<String> lines = new ArrayList<>();
  private final Set<Path> accountedFor = new HashSet<>();

  static String count(long count, String noun) {
    String plural = noun.replaceFirst("y$", "ie") + (noun.matches(".*[sx]") ? "es" : "s");
    return count + " " + (count == 1 ? noun : plural);
  }

  /** The first few, with commas between them. */
  static String some(Collection<String> names) {
    return names.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
        + (names.size() > MOST_NAMED ? " and more" : "");
  }

  void add(String note) {
    lines.add("note: " + note);
  }

  /** Says nothing of none. */
  void add(long count, String noun, String rest) {
    if (count > 0) {
      add(count(count, noun) + " " + rest);
    }
  }

  void leftOut(long count, String noun, String why) {
    if (count > 0) {
      lines.add("left out: " + count(count, noun) + " " + why);
    }
  }

  /** Names the first. */
  void leftOut(List<String> names, String noun, String why) {
    if (!names.isEmpty()) {
      leftOut(names.size(), noun, why + example(names));
    }
  }

  static String example(List<String> names) {
    return " (" + names.get(0) + (names.size() > 1 ? ", ...)" : ")");
  }

  /** A file that a reader has used or counted, and that is therefore no stray. */
  void accountFor(Path file) {
    accountedFor.add(file.toAbsolutePath().normalize());
  }

  /** Leaves out those of the input's files that no reader has accounted for. */
  void leaveOutOthers(List<DataFile> files, String why) {
    List<DataFile> others =
        files.stream().filter(file -> !accountedFor.contains(file.absolute())).toList();
    leftOut(DataFile.names(others), "file", why);
  }

  List<String> lines() {
    return List.copyOf(lines);
  }
}
