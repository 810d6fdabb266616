package io.augstream.importer;

/** Saved pipelines, written in YAML's short form. */
final class SavedFiles {
  private SavedFiles() {}

  /** One transform; {@code arguments} is the inside of a map. */
  static String transform(String name, String arguments) {
    return "{__class_fullname__: " + name + ", " + arguments + "}";
  }

  static String container(String name, String arguments, String... transforms) {
    return transform(
        name, "transforms: [\n " + String.join(",\n ", transforms) + "], " + arguments);
  }

  /** A file with a Compose on its first line, and its transforms on those that follow. */
  static String compose(String arguments, String... transforms) {
    return "{__version__: 2.0.8, transform: " + container("Compose", arguments, transforms) + "}";
  }

  static AlbumentationsImporter.Imported imported(String file) {
    return AlbumentationsImporter.convert("saved", file);
  }

  /** The pipeline file without its comments. */
  static String body(String file) {
    return imported(file).text().replaceAll("(?m)^#.*\n", "");
  }
}
