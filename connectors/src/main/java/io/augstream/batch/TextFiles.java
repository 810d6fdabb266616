package io.augstream.batch;

import io.augstream.image.Bytes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the small text files that come with images. */
public final class TextFiles {
  private TextFiles() {}

  public static String text(Path file) throws IOException {
    return text(Bytes.of(Files.readAllBytes(file)));
  }

  /** UTF-8, less the mark that Windows puts before it. */
  public static String text(Bytes file) {
    return new String(file.array(), file.offset(), file.length(), StandardCharsets.UTF_8)
        .replace("\uFEFF", "");
  }
}
