package io.augstream.dataset;

import static io.augstream.dataset.NameForm.Extensions.BOTH;
import static io.augstream.dataset.NameForm.Extensions.NEITHER;
import static io.augstream.dataset.NameForm.Extensions.NOT_THE_IMAGES;

import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one rule by which a COCO file's images, masks, label files and the lines of a list find the
 * input's images.
 *
 * <p>Names pair if they are equal, and failing that if one path ends with the other, since names
 * start above or below INPUT as often as at it. Each is tried with extensions and then without, and
 * at last without regard to case. A name that fits several on the other side pairs with none.
 */
final class Pairing<T> {
  private final Function<T, String> nameOf;
  private final Path source;
  private final Map<DataFile, T> pairs = new HashMap<>();

  /** The images that more than one pairing fits, each with its rejection. */
  final Map<DataFile, BadSampleException> doubts = new LinkedHashMap<>();

  /** The leading folders that paired images have, and the other side's names lack. */
  private final Set<String> roots = new HashSet<>();

  /** The pairs that took a looser rule than the first did, or have other folders, in words. */
  private final List<String> loose = new ArrayList<>();

  private List<DataFile> images;
  private List<T> others;

  /** Whether names have been seen to start with the very folders that INPUT lies in. */
  private boolean startsAboveInput;

  private Pairing(List<DataFile> images, List<T> others, Function<T, String> nameOf, Path source) {
    this.images = images;
    this.others = others;
    this.nameOf = nameOf;
    this.source = source;
  }

  /**
   * Pairs images with the entries of a file that names them.
   *
   * @param imageSuffix what an image's stem has that the other side's may lack
   * @param source where the other side's names come from, for messages
   */
  static <T> Pairing<T> byName(
      List<DataFile> images,
      String imageSuffix,
      List<T> others,
      Function<T, String> nameOf,
      Path source) {
    return new Pairing<>(images, others, nameOf, source)
        .pair(imageSuffix, BOTH, NOT_THE_IMAGES, NEITHER);
  }

  /** The same for files that are named after them, where a.jpg.txt is first of all a.jpg.jpg's. */
  static Pairing<DataFile> byStem(
      List<DataFile> images,
      String imageSuffix,
      List<DataFile> files,
      Function<DataFile, String> stemOf,
      Path source) {
    return new Pairing<>(images, files, stemOf, source)
        .pair(imageSuffix, NOT_THE_IMAGES, BOTH, NEITHER);
  }

  /** Stops, showing the names that were compared, unless something paired. */
  void requireAny(String advice, Notes notes) {
    if (pairs.isEmpty() && !doubts.isEmpty()) {
      Map.Entry<DataFile, BadSampleException> first = doubts.entrySet().iterator().next();
      throw new InputException(first.getKey().name() + ": " + first.getValue().reason());
    }
    if (pairs.isEmpty()) {
      throw new InputException(
          "%s describes none of the images: it has %s, and the input has %s; %s"
              .formatted(
                  source,
                  others.isEmpty() ? "nothing" : nameOf.apply(others.get(0)),
                  images.isEmpty() ? "no other image" : images.get(0).name(),
                  advice));
    }
    if (!loose.isEmpty()) {
      notes.add(
          loose.size(),
          "image",
          "paired with a name in %s that has other folders or another case%s"
              .formatted(source, Notes.example(loose)));
    }
  }

  @Nullable T of(DataFile image) {
    return pairs.get(image);
  }

  List<DataFile> unpairedImages() {
    return images;
  }

  List<T> unpairedOthers() {
    return others;
  }

  /** Whether the image lies in a folder that the other side's names start from. */
  boolean isWithin(DataFile image) {
    String folder = NameForm.plain(image.folder());
    for (int end = folder.length(); end > 0; end = folder.lastIndexOf('/', end - 2) + 1) {
      if (roots.contains(folder.substring(0, end))) {
        return true;
      }
    }
    return roots.contains("");
  }

  private Pairing<T> pair(String imageSuffix, NameForm.Extensions... forms) {
    for (boolean withCase : new boolean[] {true, false}) {
      for (boolean byEnding : new boolean[] {false, true}) {
        boolean looser = !pairs.isEmpty();
        for (NameForm.Extensions extensions : forms) {
          pair(new NameForm(extensions, withCase, imageSuffix), byEnding, looser);
        }
      }
    }
    return this;
  }

  private void pair(NameForm form, boolean byEnding, boolean looser) {
    if (images.isEmpty() || others.isEmpty()) {
      return;
    }
    Map<String, List<DataFile>> ours = group(images, image -> form.key(image, image.name()));
    Map<String, List<T>> theirs = group(others, other -> form.key(nameOf.apply(other)));
    Map<String, List<String>> fits =
        byEnding ? endings(form, ours, theirs.keySet()) : new LinkedHashMap<>();
    if (!byEnding) {
      ours.keySet().stream()
          .filter(theirs::containsKey)
          .forEach(key -> fits.put(key, List.of(key)));
    }
    Map<String, List<String>> claims = new HashMap<>();
    fits.forEach((key, names) -> names.forEach(name -> add(claims, name, key)));

    for (Map.Entry<String, List<String>> fit : fits.entrySet()) {
      String name = fit.getValue().get(0);
      List<T> candidates =
          fit.getValue().stream().flatMap(each -> all(theirs, each).stream()).limit(2).toList();
      List<String> rivals = all(claims, name);
      boolean longer = name.length() > fit.getKey().length();
      for (DataFile image : all(ours, fit.getKey())) {
        String first = nameOf.apply(candidates.get(0));
        if (candidates.size() > 1) {
          String second = nameOf.apply(candidates.get(1));
          doubt(
              image,
              first.equals(second)
                  ? "%s lists %s twice".formatted(source, first)
                  : "it could be %s or %s of %s".formatted(first, second, source));
        } else if (rivals.size() > 1) {
          doubt(
              image,
              "%s of %s could be %s or %s; give the folder that its names start from as INPUT"
                  .formatted(first, source, rivals.get(0), rivals.get(1)));
        } else if (longer && !startsAboveInput && Splits.differ(image, name)) {
          doubt(
              image,
              "only %s of %s has its name, and that is of another split".formatted(first, source));
        } else {
          pairs.put(image, candidates.get(0));
          roots.add(root(image, fit.getKey(), name));
          if (looser || (longer && !startsAboveInput)) {
            loose.add(image.name() + " with " + first);
          }
        }
      }
    }
    images =
        images.stream().filter(it -> !pairs.containsKey(it) && !doubts.containsKey(it)).toList();
    others = others.stream().filter(it -> !claims.containsKey(form.key(nameOf.apply(it)))).toList();
  }

  /** For each of our keys, their keys that end with it, or else the longest that it ends with. */
  private Map<String, List<String>> endings(
      NameForm form, Map<String, List<DataFile>> ours, Set<String> theirs) {
    Map<String, List<String>> byTail = new HashMap<>();
    for (String name : theirs) {
      NameForm.tails(name).stream()
          .filter(ours::containsKey)
          .forEach(tail -> add(byTail, tail, name));
    }
    // With val/ as INPUT, val/1.jpg is 1.jpg for certain, and train/2.jpg is then not 2.jpg.
    Map<String, List<String>> certain = new HashMap<>();
    byTail.forEach(
        (key, names) -> {
          DataFile image = all(ours, key).get(0);
          List<String> whole =
              image.spellings().stream()
                  .map(path -> "/" + form.key(image, path.toString()))
                  .toList();
          names.stream()
              .filter(name -> whole.stream().anyMatch(path -> path.endsWith("/" + name)))
              .forEach(name -> add(certain, key, name));
        });
    startsAboveInput |= !certain.isEmpty();
    Map<String, List<String>> fits = new LinkedHashMap<>();
    for (String key : ours.keySet()) {
      List<String> names = all(startsAboveInput ? certain : byTail, key);
      if (names.isEmpty()) {
        names = NameForm.tails(key).stream().filter(theirs::contains).limit(1).toList();
      }
      if (!names.isEmpty()) {
        fits.put(key, names);
      }
    }
    return fits;
  }

  private void doubt(DataFile image, String reason) {
    doubts.put(image, new BadSampleException(Fault.BAD_TARGETS, reason));
  }

  private static String root(DataFile image, String key, String name) {
    String path = NameForm.plain(image.name());
    int end = 0;
    for (int more = NameForm.tails(key).size() - NameForm.tails(name).size(); more > 0; more--) {
      end = path.indexOf('/', end) + 1;
    }
    return path.substring(0, end);
  }

  private static <V> Map<String, List<V>> group(List<V> values, Function<V, String> key) {
    Map<String, List<V>> groups = new LinkedHashMap<>();
    values.forEach(value -> add(groups, key.apply(value), value));
    return groups;
  }

  private static <V> void add(Map<String, List<V>> groups, String key, V value) {
    groups.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(value);
  }

  private static <V> List<V> all(Map<String, List<V>> groups, String key) {
    return groups.getOrDefault(key, List.of());
  }
}
