package io.augstream.batch;

import java.util.Locale;
import java.util.Set;

/** What a file's name says about whether it is a picture. Its bytes decide the format. */
public final class ImageNames {
  /** Includes formats that are not read, so that such a file is rejected and not overlooked. */
  private static final Set<String> EXTENSIONS =
      Set.of(
          "jpg", "jpeg", "jpe", "jfif", "png", "webp", "tif", "tiff", "bmp", "gif", "avif", "heic",
          "heif", "jxl", "jp2", "ppm", "pgm", "pbm", "pnm");

  private static final Set<String> LITTER =
      Set.of("__MACOSX", "@eaDir", "Thumbs.db", "desktop.ini");

  private ImageNames() {}

  /** What follows the last dot, in lower case; the whole name if it has none. */
  public static String extension(String name) {
    return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }

  public static boolean isImage(String name) {
    return EXTENSIONS.contains(extension(name));
  }

  /** Whether a file or folder of this name is hidden, or was left by a file browser. */
  public static boolean isLitter(String name) {
    return name.startsWith(".") || LITTER.contains(name);
  }
}
