package io.augstream.dataset;

import io.augstream.pipeline.YamlReader;
import io.augstream.step.Value;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The data.yaml of an Ultralytics dataset. */
final class DataYaml {
  private static final List<String> SPLITS =
      List.of("train", "val", "valid", "validation", "test", "minival");

  final Path file;
  private final Map<String, Value> keys;

  DataYaml(Path file) {
    this.file = file;
    Map<String, Value> entries = YamlReader.read(file).entries();
    if (entries == null || !(entries.containsKey("names") || entries.containsKey("nc"))) {
      throw new InputException(
          file + " has no names; --yolo takes a folder of label files, or a dataset's data.yaml");
    }
    keys = new LinkedHashMap<>(entries);
    keys.values().removeIf(value -> value.content() == null);
  }

  /** From a list, or from a map by number; with only a count, the numbers are the names. */
  List<String> names() {
    Value names = keys.get("names");
    Value count = keys.get("nc");
    List<String> read;
    if (names == null) {
      read =
          IntStream.range(0, count == null ? 0 : whole(count, "nc"))
              .mapToObj(Integer::toString)
              .toList();
    } else if (names.items() != null) {
      read = names.items().stream().map(Value::toString).toList();
    } else {
      Map<String, Value> byNumber = Objects.requireNonNullElse(names.entries(), Map.of());
      read =
          IntStream.range(0, byNumber.size())
              .mapToObj(i -> byNumber.get(Integer.toString(i)))
              .filter(Objects::nonNull)
              .map(Value::toString)
              .toList();
      if (read.isEmpty() || read.size() < byNumber.size()) {
        throw bad(names, "names must be a list, or a map with the keys 0, 1, 2 and so on");
      }
    }
    if (count != null && whole(count, "nc") != read.size()) {
      throw bad(count, "nc is " + count + ", but there are " + read.size() + " names");
    }
    return read;
  }

  @Nullable KeypointShape pose() {
    Value shape = keys.get("kpt_shape");
    return shape == null
        ? null
        : KeypointShape.parse(shape.toString())
            .orElseThrow(
                () -> bad(shape, "kpt_shape must be the number of joints and then 2 or 3"));
  }

  /** The joints that flip_idx exchanges, as a pipeline states them. */
  List<List<Integer>> flipPairs() {
    Value order = keys.get("flip_idx");
    List<Value> twins = order == null ? List.of() : items(order);
    return IntStream.range(0, twins.size())
        .mapToObj(joint -> List.of(joint, whole(twins.get(joint), "each of flip_idx")))
        .filter(pair -> pair.get(0) < pair.get(1))
        .toList();
  }

  /** The folders and lists of each split, as written. */
  Map<String, List<String>> splits() {
    Map<String, List<String>> splits = new LinkedHashMap<>();
    keys.forEach(
        (key, value) -> splits.put(key, items(value).stream().map(Value::toString).toList()));
    splits.keySet().retainAll(SPLITS);
    return splits;
  }

  /**
   * Where a split's folder or list may be. Ultralytics starts at {@code path}, within the working
   * folder or one of its own settings, for which the file's folder stands in. Like it, this
   * forgives the "../" that Roboflow writes.
   */
  List<Path> places(String written) {
    String name = written.replace('\\', '/');
    Path folder = file.resolveSibling(".");
    Stream<Path> roots =
        Stream.ofNullable(keys.get("path"))
            .map(root -> Path.of(root.toString().replace('\\', '/')))
            .flatMap(root -> Stream.of(folder.resolve(root), root));
    return Stream.concat(roots, Stream.of(folder))
        .flatMap(base -> Stream.of(name, name.replaceFirst("^\\.\\./", "")).map(base::resolve))
        .map(Path::normalize)
        .distinct()
        .toList();
  }

  private static List<Value> items(Value value) {
    return Objects.requireNonNullElse(value.items(), List.of(value));
  }

  private int whole(Value value, String what) {
    int number = NumberUtils.toInt(value.toString(), -1);
    if (number < 0 || number > YoloLine.MOST_CLASSES) {
      throw bad(value, what + " must be a whole number from 0 to " + YoloLine.MOST_CLASSES);
    }
    return number;
  }

  private InputException bad(Value value, String problem) {
    return new InputException(file + ", line " + value.line() + ": " + problem);
  }
}
