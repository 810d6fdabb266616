package io.augstream.pipeline;

import io.augstream.step.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;

/** Loads pipelines from files, presets and text. */
public final class Pipelines {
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
    if (Files.exists(path) && !Files.isDirectory(path)) {
      String stem = path.getFileName().toString().replaceFirst("(?<=.)\\.[^.]*$", "");
      return of(stem, fileOrPresetName, YamlReader.read(path));
    }
    List<String> presets = presets();
    if (!presets.contains(fileOrPresetName)) {
      String advice = "";
      if (Files.isDirectory(path)) {
        advice = "; it is a folder, and the pipeline comes before the images";
      } else if (!fileOrPresetName.contains(".") && path.getNameCount() == 1) {
        advice = Spelling.suggestion(fileOrPresetName, presets);
      }
      throw new PipelineException(
          "'%s' is neither a pipeline file nor a preset (%s)%s"
              .formatted(fileOrPresetName, String.join(", ", presets), advice));
    }
    try (InputStream preset = resource(PRESETS + fileOrPresetName + SUFFIX).openStream()) {
      return parse(fileOrPresetName, new String(preset.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Checks a tree that was read or built already. Messages cite its lines in {@code file}.
   *
   * @throws PipelineException if it is not a valid pipeline
   */
  public static Pipeline of(String name, String file, Value root) {
    return PipelineReader.read(name, file, root);
  }

  /**
   * Reads a pipeline from YAML or JSON, such as another's {@link Pipeline#resolved}.
   *
   * @throws PipelineException if it is not a valid pipeline
   */
  public static Pipeline parse(String name, String text) {
    return of(name, name, YamlReader.read(name, text));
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
    } catch (IOException | URISyntaxException e) {
      throw Failable.rethrow(e);
    }
  }

  private static URL resource(String name) {
    return Objects.requireNonNull(Pipelines.class.getResource("/" + name), name);
  }
}
