package io.augstream.cli.pipeline;

import io.augstream.cli.console.ErrorReporter;
import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.console.Subcommand;
import io.augstream.importer.AlbumentationsImporter;
import io.augstream.pipeline.PipelineException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Prints a saved Albumentations pipeline as a pipeline file.")
public final class ImportCommand extends Subcommand {

  @Parameters(paramLabel = "FILE", description = "What Albumentations' save() wrote: JSON or YAML.")
  private Path file;

  @Override
  public Integer call() {
    try {
      AlbumentationsImporter.Imported imported = AlbumentationsImporter.convert(file);
      out().print(imported.text());
      // The text usually goes straight to a file, where its comments would be missed.
      imported.notes().forEach(note -> err().println("note: " + note));
      return ExitStatus.DONE;
    } catch (PipelineException e) {
      String.valueOf(e.getMessage())
          .lines()
          .forEach(refusal -> err().println("augstream: " + ErrorReporter.oneLine(refusal)));
      return ExitStatus.WRONG_CALL;
    }
  }
}
