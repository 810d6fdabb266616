package io.augstream.importer;

import io.augstream.pipeline.PipelineException;
import io.augstream.pipeline.Pipelines;
import io.augstream.pipeline.YamlReader;
import io.augstream.step.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Converts what Albumentations' {@code save} wrote, as JSON or YAML, into a pipeline file. */
public final class AlbumentationsImporter {
  private AlbumentationsImporter() {}

  /**
   * A converted pipeline.
   *
   * @param text a pipeline file that loads, headed by the notes as comments
   * @param notes what the user must know to use its results in place of Albumentations'
   */
  public record Imported(String text, List<String> notes) {}

  /**
   * Converts a file.
   *
   * @throws PipelineException with a line for each transform that can't be honored
   */
  public static Imported convert(Path file) {
    return convert(file.toString(), YamlReader.read(file));
  }

  /** Converts text, which messages call {@code file}. */
  public static Imported convert(String file, String text) {
    return convert(file, YamlReader.read(file, text));
  }

  private static Imported convert(String file, Value root) {
    Map<String, Value> saved = Objects.requireNonNullElse(root.entries(), Map.of());
    Value transform = saved.get("transform");
    if (transform == null) {
      throw new PipelineException(
          file, root.line(), "not a saved Albumentations pipeline: it has no 'transform'");
    }
    Conversion conversion = new Conversion(file);
    Value version = saved.get("__version__");
    if (version != null && String.valueOf(version.content()).matches("[01]\\..*")) {
      conversion.note(
          "The file is from before Albumentations 2. It is read as 2.0.8 reads it, whose defaults and draws differ.");
    }
    Value pipeline = conversion.pipeline(transform);
    // The values carry the saved file's lines, so a refusal here points there too.
    Pipelines.of("imported", file, pipeline);
    return new Imported(PipelinePrinter.print(conversion.notes(), pipeline), conversion.notes());
  }
}
