package io.augstream.sample;

import java.util.Locale;

/** Which picture targets were drawn on, where a file's EXIF orientation turns or mirrors it. */
public enum TargetsOn {
  /** The one that a viewer shows. */
  UPRIGHT,
  /** The pixels as they lie in the file, which is what tools that ignore EXIF show. */
  STORED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
