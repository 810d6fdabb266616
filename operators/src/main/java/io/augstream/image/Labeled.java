package io.augstream.image;

import java.util.Locale;

/** An enum whose constants users see, in files, messages and metrics. */
public interface Labeled {
  String name();

  default String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
