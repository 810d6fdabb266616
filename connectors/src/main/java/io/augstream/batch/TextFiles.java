package io.augstream.batch;

import io.augstream.image.Bytes;
import java.nio.charset.StandardCharsets;

/** Reads the small text files that come with images. */
public final class TextFiles {
  private TextFiles() {}

  /** UTF-8, less the mark that Windows puts before it. */
  public static String text(Bytes file) {
    return new String(file.array(), file.offset(), file.length(), StandardCharsets.UTF_8)
        .replace("\uFEFF", "");
  }
}
