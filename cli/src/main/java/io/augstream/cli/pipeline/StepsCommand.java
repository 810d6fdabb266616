package io.augstream.cli.pipeline;

import io.augstream.cli.console.CommandException;
import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.console.Subcommand;
import io.augstream.pipeline.PipelineSchema;
import io.augstream.pipeline.StepReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "steps", description = "Prints the step reference, with any steps of your own.")
public final class StepsCommand extends Subcommand {
  enum Format {
    TEXT,
    LIST,
    MARKDOWN,
    SCHEMA
  }

  @Parameters(paramLabel = "STEP", arity = "0..1", description = "Only this step, as text.")
  private @Nullable String step;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "text (the default), list (a line for each step), markdown, or schema (a JSON Schema of"
              + " the pipeline file, for editors).")
  private Format format = Format.TEXT;

  @Override
  public Integer call() {
    if (step != null && format != Format.TEXT) {
      throw CommandException.wrongCall("one step is printed only as text; drop STEP or --format");
    }
    String text =
        switch (format) {
          case TEXT -> step == null ? StepReference.text() : StepReference.text(step);
          case LIST -> StepReference.list();
          case MARKDOWN -> StepReference.markdown();
          case SCHEMA -> PipelineSchema.json();
        };
    out().println(text.stripTrailing());
    return ExitStatus.DONE;
  }
}
