package io.augstream.dataset;

import io.augstream.batch.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.FailableFunction;

/** The text files that describe a whole dataset: lists of its images, classes and colors. */
final class SideFiles {
  private static final long MOST_BYTES = 1 << 30;

  private SideFiles() {}

  static void require(Path file, String option, String kind) {
    if (Files.isDirectory(file)) {
      throw new InputException("%s is a folder; %s takes %s".formatted(file, option, kind));
    }
    if (!Files.exists(file)) {
      throw new InputException(file + ": no such file");
    }
  }

  /** Each without the spaces round it. */
  static List<String> lines(Path file) throws IOException {
    require(file, "this option", "a text file");
    if (Files.size(file) > MOST_BYTES) {
      throw new InputException(file + " is over 1 GiB, so it is no list");
    }
    String text = TextFiles.text(file);
    if (text.indexOf(0) >= 0 || text.indexOf('\uFFFD') >= 0) {
      throw new InputException(file + ": not UTF-8 text; save it as UTF-8");
    }
    return text.replace('\u00A0', ' ').lines().map(String::strip).toList();
  }

  /**
   * Reads the first of these files that lies in one of the folders or, as exports have it, beside
   * one. The user did not name it, so if it is of another kind it is passed over, with a note.
   */
  static <T> Optional<T> readNear(
      List<Path> folders,
      List<String> names,
      FailableFunction<Path, T, IOException> reader,
      Notes notes)
      throws IOException {
    Optional<Path> found =
        folders.stream()
            .flatMap(folder -> Stream.of(folder, folder.resolve("..").normalize()))
            .flatMap(place -> names.stream().map(place::resolve))
            .filter(Files::isRegularFile)
            .findFirst();
    found.ifPresent(notes::accountFor);
    try {
      return found.isEmpty() ? Optional.empty() : Optional.of(reader.apply(found.get()));
    } catch (InputException unfit) {
      notes.leftOut(1, "file", "that can't be read: " + unfit.getMessage());
      return Optional.empty();
    }
  }
}
