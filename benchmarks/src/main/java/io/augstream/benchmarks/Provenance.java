package io.augstream.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import io.augstream.Augmenter;
import io.augstream.benchmarks.input.InputManifest;
import io.augstream.image.Bytes;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/**
 * What ran, and on what.
 *
 * @param commit of the checkout that holds the running jars, with "-dirty" if it has changes; null
 *     outside a checkout
 * @param jars where augstream's own running classes came from
 * @param libraries the file names on the class path
 */
public record Provenance(
    String version,
    @Nullable String commit,
    String started,
    List<String> command,
    List<InputManifest.Digest> jars,
    List<String> libraries,
    Jvm jvm,
    Hardware hardware) {

  public record Jvm(String name, String version, List<String> flags) {}

  public record Hardware(String cpu, int cores, long memoryBytes, String system) {}

  public static Provenance capture(String version, List<String> command) throws IOException {
    List<InputManifest.Digest> jars = new ArrayList<>();
    for (Path origin : List.of(origin(Augmenter.class), origin(Provenance.class))) {
      byte[] content = Files.isDirectory(origin) ? new byte[0] : Files.readAllBytes(origin);
      jars.add(InputManifest.Digest.of(origin.toString(), Bytes.of(content)));
    }
    OperatingSystemMXBean system =
        (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    return new Provenance(
        version,
        commit(origin(Provenance.class).getParent()),
        Instant.now().toString(),
        command,
        jars,
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(entry -> new File(entry).getName())
            .sorted()
            .toList(),
        new Jvm(
            System.getProperty("java.vm.name"),
            System.getProperty("java.runtime.version"),
            ManagementFactory.getRuntimeMXBean().getInputArguments()),
        new Hardware(
            Procfs.field("cpuinfo", "model name").orElse(system.getArch()),
            system.getAvailableProcessors(),
            system.getTotalMemorySize(),
            system.getName() + " " + system.getVersion()));
  }

  private static Path origin(Class<?> type) {
    return Path.of(Failable.get(type.getProtectionDomain().getCodeSource().getLocation()::toURI));
  }

  private static @Nullable String commit(@Nullable Path folder) {
    // An installed copy may lie in somebody else's repository, whose commit says nothing of ours.
    boolean ours = !git(folder, "ls-files", ":/operators/src/main/java/io/augstream").isEmpty();
    return ours
        ? git(folder, "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*")
        : null;
  }

  /** What git prints; nothing where it fails or is not installed. */
  private static String git(@Nullable Path folder, String... arguments) {
    List<String> command = new ArrayList<>(List.of("git", "-C", String.valueOf(folder)));
    command.addAll(List.of(arguments));
    try {
      Process git =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
      return new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      return "";
    }
  }
}
