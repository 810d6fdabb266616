package io.augstream.dataset;

import io.augstream.batch.ImageNames;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Several files of one folder in one name: {@code train-*.tar}, or {@code train-{000..127}.tar}.
 */
final class ShardPattern {
  private static final Pattern RANGE = Pattern.compile("(.*)\\{(\\d{1,9})\\.\\.(\\d{1,9})}(.*)");

  private ShardPattern() {}

  /** The files that the path's last part stands for, sorted; none if it is no pattern. */
  static List<DataFile> expand(Path pattern) throws IOException {
    String name = pattern.getFileName().toString();
    List<DataFile> files = new ArrayList<>();
    Matcher range = RANGE.matcher(name);
    Path folder = pattern.resolveSibling(".");
    if (range.matches()) {
      String digits = "%0" + range.group(2).length() + "d";
      for (int i = Integer.parseInt(range.group(2)); i <= Integer.parseInt(range.group(3)); i++) {
        String shard = range.group(1) + String.format(Locale.ROOT, digits, i) + range.group(4);
        Path file = pattern.resolveSibling(shard);
        if (!Files.exists(file)) {
          throw new InputException(file + ": no such file");
        }
        files.add(new DataFile(shard, file));
      }
    } else if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> matches = Files.newDirectoryStream(folder, name)) {
        matches.forEach(file -> files.add(new DataFile(file.getFileName().toString(), file)));
      } catch (PatternSyntaxException noPattern) {
        return List.of();
      }
      files.removeIf(file -> ImageNames.isLitter(file.name()) || !Files.isRegularFile(file.path()));
      files.sort(Comparator.comparing(DataFile::name));
    }
    return files;
  }
}
