package io.augstream.cli.console;

import io.augstream.sample.Outcome;
import io.augstream.tensor.OutputFolder;
import io.augstream.tensor.Rejections;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A command's rejections, from any thread, told in an order that threads don't affect. */
public final class RejectionLog {
  private static final int MOST_SHOWN = 5;

  private final List<Outcome.Rejected> rejections = new ArrayList<>();

  public synchronized void add(Outcome.Rejected rejection) {
    rejections.add(rejection);
  }

  /** How a terminal shows one. */
  public static String line(Outcome.Rejected rejected) {
    return ErrorReporter.oneLine("rejected " + rejected.id() + ": " + rejected.reason());
  }

  /** Shows the first few, and returns the status of a command that has otherwise finished. */
  public int show(PrintWriter err) {
    List<Outcome.Rejected> sorted = sorted();
    for (Outcome.Rejected each : sorted.subList(0, Math.min(MOST_SHOWN, sorted.size()))) {
      err.println(line(each));
    }
    return sorted.isEmpty() ? ExitStatus.DONE : ExitStatus.REJECTIONS;
  }

  /** Writes them all, and returns the words for the end of a summary. */
  public String save(OutputFolder folder) throws IOException {
    List<Outcome.Rejected> sorted = sorted();
    for (Outcome.Rejected each : sorted) {
      folder.reject(Rejections.json(each));
    }
    return sorted.isEmpty()
        ? ""
        : "; " + sorted.size() + " rejected, see " + folder.rejectionsFile();
  }

  private synchronized List<Outcome.Rejected> sorted() {
    return rejections.stream()
        .sorted(Comparator.comparing(Outcome.Rejected::id).thenComparing(Outcome.Rejected::reason))
        .toList();
  }
}
