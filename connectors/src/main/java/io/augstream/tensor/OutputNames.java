package io.augstream.tensor;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.UUID;

/** Turns any id into a relative path that stays inside its folder, and that file systems accept. */
final class OutputNames {
  private static final int LONGEST_NAME = 255;

  /** Leaves room for the folder's own path under macOS's limit of 1,024 bytes. */
  private static final int LONGEST_PATH = 700;

  /** At four bytes each, these and a digest still fit a name. */
  private static final int KEPT_CHARACTERS = 45;

  private OutputNames() {}

  /** An ordinary id is left as it is, with its slashes as folders. */
  static String path(String id, String ending) {
    String[] parts = id.split("/", -1);
    for (int i = 0; i < parts.length; i++) {
      parts[i] = i < parts.length - 1 ? folder(parts[i]) : shortened(escaped(parts[i]), ending);
    }
    String path = String.join("/", parts);
    return bytes(path) <= LONGEST_PATH ? path : shortened(escaped(id), ending);
  }

  /** No folder may take a name that a file could need. */
  private static String folder(String part) {
    String name = escaped(part);
    boolean reserved =
        name.equals(".")
            || name.equals("..")
            || name.equals(OutputFolder.REJECTIONS)
            || name.endsWith(OutputFolder.TENSORS)
            || name.endsWith(OutputFolder.PICTURE);
    return shortened(reserved ? name.replace(".", "%2E") : name, "");
  }

  private static String escaped(String part) {
    if (part.isEmpty()) {
      return "%";
    }
    StringBuilder name = new StringBuilder(part.length());
    for (int c : part.codePoints().toArray()) {
      boolean odd = c < ' ' || c == '/' || c == '\\' || Character.getType(c) == Character.SURROGATE;
      name.append(odd ? String.format(Locale.ROOT, "%%%02X", c) : Character.toString(c));
    }
    return name.toString();
  }

  private static String shortened(String name, String ending) {
    if (bytes(name + ending) <= LONGEST_NAME) {
      return name + ending;
    }
    return name.substring(0, name.offsetByCodePoints(0, KEPT_CHARACTERS))
        + "-"
        + UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8))
        + ending;
  }

  private static int bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8).length;
  }
}
