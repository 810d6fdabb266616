package io.augstream.dataset;

import io.augstream.batch.FileErrors;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file in a dataset's folder.
 *
 * @param name its path under that folder, with forward slashes
 */
record DataFile(String name, Path path) {
  static List<String> names(List<DataFile> files) {
    return files.stream().map(DataFile::name).toList();
  }

  /** The name up to and with its last slash. */
  String folder() {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  /** The name's first folder; empty if it has none. */
  String subfolder() {
    return name.substring(0, Math.max(0, name.indexOf('/')));
  }

  Path absolute() {
    return path.toAbsolutePath().normalize();
  }

  /** Its absolute path, and the same with the links among its folders resolved. */
  List<Path> spellings() {
    try {
      return List.of(absolute(), path.resolveSibling(".").toRealPath().resolve(path.getFileName()));
    } catch (IOException gone) {
      return List.of(absolute());
    }
  }

  /** The name less its extension. */
  String stem() {
    int dot = name.lastIndexOf('.');
    return dot > name.lastIndexOf('/') ? name.substring(0, dot) : name;
  }

  /**
   * The stem less this suffix, which may be given with the file's extension; null if it lacks it.
   */
  @Nullable String stemLess(String suffix) {
    String whole = stem().endsWith(suffix) ? stem() : name;
    return whole.endsWith(suffix) ? whole.substring(0, whole.length() - suffix.length()) : null;
  }

  /** The file's bytes, as this part of a sample. */
  Bytes read(String part, Limits limits) {
    try {
      limits.checkBytes(part, Files.size(path));
      return Bytes.of(Files.readAllBytes(path));
    } catch (IOException failure) {
      throw FileErrors.unreadable(part, failure);
    }
  }

  Bytes start(int length) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      return Bytes.of(in.readNBytes(length));
    }
  }

  /** This image, with no targets yet. */
  Sample sample(Limits limits) {
    return Sample.of(name, new EncodedImage(read("the file", limits), null));
  }
}
