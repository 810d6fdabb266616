package io.augstream.cli.bench;

import io.augstream.benchmarks.Provenance;
import io.augstream.cli.console.CommandException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** What {@code bench} and {@code ab} both settle before they spend minutes measuring. */
public final class ReportSetup {
  private ReportSetup() {}

  public static Provenance provenance(CommandSpec spec) throws IOException {
    List<String> command = new ArrayList<>(List.of(spec.root().name()));
    command.addAll(spec.root().commandLine().getParseResult().originalArgs());
    return Provenance.capture(spec.root().version()[0], command);
  }

  public static void checkWritable(@Nullable Path report) {
    if (report == null) {
      return;
    }
    Path folder = report.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(report)) {
      throw CommandException.wrongCall("can't write " + report + ": it is a folder");
    }
    if (!Files.isDirectory(folder) || !Files.isWritable(Files.exists(report) ? report : folder)) {
      throw CommandException.wrongCall(
          "can't write " + report + ": its folder is missing, or it is read-only");
    }
  }
}
