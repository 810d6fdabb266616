package io.augstream.cuda.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The kernels' CUDA C, which lies beside this class. */
final class KernelSources {
  static final String MAIN = "kernels.cu";

  private static final Pattern INCLUDE = Pattern.compile("^#include \"(.+)\"", Pattern.MULTILINE);

  private KernelSources() {}

  /** The text of the main file and of all that it includes, by name. */
  static Map<String, String> read() {
    Map<String, String> files = new LinkedHashMap<>();
    read(MAIN, files);
    return files;
  }

  private static void read(String name, Map<String, String> files) {
    if (files.containsKey(name)) {
      return;
    }
    try (InputStream in = KernelSources.class.getResourceAsStream(name)) {
      String text = new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
      files.put(name, text);
      INCLUDE.matcher(text).results().forEach(include -> read(include.group(1), files));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
