package io.augstream.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** What Linux says of the machine and this process. Other systems say nothing. */
public final class Procfs {
  private Procfs() {}

  /** The most memory that this process has had resident, in bytes. */
  public static Optional<Long> peakResident() {
    return field("self/status", "VmHWM")
        .map(text -> 1024 * Long.parseLong(text.replace(" kB", "")));
  }

  static Optional<String> field(String file, String name) {
    try (Stream<String> lines = Files.lines(Path.of("/proc", file))) {
      return lines
          .filter(line -> line.startsWith(name))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
