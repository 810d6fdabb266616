package io.augstream.cli.files;

import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.console.Subcommand;
import io.augstream.jobs.loader.LocalEngine;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "engine",
    hidden = true,
    description = "Serves the Python loaders of the process that starts it.")
public final class EngineCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "REPLIES")
  private Path replies;

  @Parameters(index = "1", paramLabel = "SHARED_MEMORY")
  private Path sharedMemory;

  @Override
  public Integer call() throws IOException {
    LocalEngine.serve(replies, sharedMemory);
    return ExitStatus.DONE;
  }
}
