package io.augstream.dataset;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Stops an INPUT whose names say that it holds several splits, or images and their masks. */
final class Splits {
  private static final Pattern SPLIT =
      Pattern.compile("(?i)(?:(train)(?:ing)?|(val)(?:id|idation)?|(test)(?:ing)?)\\d*");

  /** The names of a dataset's parts, which are hardly ever those of classes. */
  private static final Pattern PART =
      Pattern.compile("(?i)images|masks|labels|annotations|JPEGImages|Segmentation(Class|Object)");

  private static final Pattern BETWEEN_WORDS = Pattern.compile("[/._-]");

  private Splits() {}

  /** One such folder alone may be a class: many datasets have trains. */
  static void refuseMixedFolders(List<DataFile> images, boolean hasTargets) {
    List<String> folders = images.stream().map(DataFile::folder).distinct().toList();
    // Darknet has obj_train_data, but a class may be called train_station.
    Collection<String> mixed =
        named(
                folders,
                hasTargets ? BETWEEN_WORDS::splitAsStream : path -> Stream.of(path.split("/", -1)))
            .values();
    if (mixed.size() > 1) {
      throw new InputException(
          "the input holds several splits, as %s; give one as INPUT or by --list, or --subfolders merge to read them as one%s"
              .formatted(
                  String.join(" and ", mixed),
                  hasTargets ? "" : ", or --subfolders classes to take its subfolders as classes"));
    }
    List<String> parts =
        images.stream()
            .map(DataFile::subfolder)
            .distinct()
            .filter(PART.asMatchPredicate())
            .toList();
    if (!hasTargets && parts.size() > 1) {
      throw new InputException(
          ("%s/ look like a dataset's parts; give the images as INPUT and the masks with --masks,"
                  + " or --subfolders classes to take them as classes")
              .formatted(String.join("/ and ", parts)));
    }
  }

  static void refuseMixedShards(List<DataFile> shards) {
    Collection<String> mixed = named(DataFile.names(shards), BETWEEN_WORDS::splitAsStream).values();
    if (mixed.size() > 1) {
      throw new InputException(
          ("the input holds several splits, as %s; give one as INPUT, by its folder or a quoted"
                  + " pattern, or --subfolders merge to read them as one")
              .formatted(String.join(" and ", mixed)));
    }
  }

  /**
   * Whether the image lies in val/ or val/images/, say, and the name leads through train/ alone.
   */
  static boolean differ(DataFile image, String name) {
    List<String> own = new ArrayList<>();
    for (Path path : image.spellings()) {
      List<String> parts = List.of(path.toString().split("/", -1));
      own.addAll(parts.subList(Math.max(0, parts.size() - 3), parts.size() - 1));
    }
    List<String> theirs = List.of(name.substring(0, name.lastIndexOf('/') + 1).split("/", -1));
    Set<String> ownSplits = named(own, Stream::of).keySet();
    Set<String> theirSplits = named(theirs, Stream::of).keySet();
    return !ownSplits.isEmpty()
        && !theirSplits.isEmpty()
        && Collections.disjoint(ownSplits, theirSplits);
  }

  /** A path for each split. The first word that names one decides. */
  private static Map<String, String> named(
      List<String> paths, Function<String, Stream<String>> words) {
    Map<String, String> bySplit = new TreeMap<>();
    for (String path : paths) {
      Optional<Matcher> word =
          words.apply(path).map(SPLIT::matcher).filter(Matcher::matches).findFirst();
      word.ifPresent(
          it -> bySplit.putIfAbsent(it.replaceFirst("$1$2$3").toLowerCase(Locale.ROOT), path));
    }
    return bySplit;
  }
}
