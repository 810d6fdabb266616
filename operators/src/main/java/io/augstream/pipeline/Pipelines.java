package io.augstream.pipeline;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.stream.Stream;

/** Loads pipelines from files, presets and text. */
public final class Pipelines {
  private static final int MAX_FILE_BYTES = 1 << 20;
  private static final String PRESETS = "io/augstream/pipeline/presets/";
  private static final String SUFFIX = ".yaml";

  private Pipelines() {}

  /**
   * Loads the file at this path or, if there is none, the preset of this name.
   *
   * @throws PipelineException if there is neither, or it is not a valid pipeline
   */
  public static Pipeline load(String fileOrPresetName) {
    Path path = Path.of(fileOrPresetName);
    try {
      if (Files.exists(path) && !Files.isDirectory(path)) {
        String stem = path.getFileName().toString().replaceFirst("(?<=.)\\.[^.]*$", "");
        return read(stem, fileOrPresetName, Files.newInputStream(path));
      }
      List<String> presets = presets();
      if (!presets.contains(fileOrPresetName)) {
        throw new PipelineException(
            "'%s' is neither a pipeline file nor a preset (%s)%s"
                .formatted(
                    fileOrPresetName,
                    String.join(", ", presets),
                    path.getNameCount() > 1 ? "" : Spelling.suggestion(fileOrPresetName, presets)));
      }
      return read(
          fileOrPresetName,
          fileOrPresetName,
          resource(PRESETS + fileOrPresetName + SUFFIX).openStream());
    } catch (IOException e) {
      String reason = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
      throw new PipelineException("can't read " + fileOrPresetName + ": " + reason);
    }
  }

  /**
   * Reads a pipeline from YAML or JSON, such as another's {@link Pipeline#resolved}.
   *
   * @throws PipelineException if it is not a valid pipeline
   */
  public static Pipeline parse(String name, String text) {
    return PipelineReader.read(name, name, text);
  }

  /** The presets' names, sorted. */
  public static List<String> presets() {
    URL folder = resource(PRESETS);
    try (Stream<String> files =
        folder.openConnection() instanceof JarURLConnection jar
            ? jar.getJarFile().stream()
                .map(JarEntry::getName)
                .filter(name -> name.startsWith(PRESETS))
                .map(name -> name.substring(PRESETS.length()))
            : Files.list(Path.of(folder.toURI())).map(file -> file.getFileName().toString())) {
      return files
          .filter(name -> name.endsWith(SUFFIX))
          .map(name -> name.substring(0, name.length() - SUFFIX.length()))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private static URL resource(String name) {
    return Objects.requireNonNull(Pipelines.class.getResource("/" + name), name);
  }

  private static Pipeline read(String name, String file, InputStream source) throws IOException {
    try (source) {
      byte[] bytes = source.readNBytes(MAX_FILE_BYTES + 1);
      if (bytes.length > MAX_FILE_BYTES) {
        throw new PipelineException(file + ": a pipeline file may have at most 1 MiB");
      }
      return PipelineReader.read(name, file, new String(bytes, StandardCharsets.UTF_8));
    }
  }
}
