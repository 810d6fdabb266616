package io.augstream;

import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.targets.Targets;
import java.util.List;

/** One view of each of a record's samples, as they enter a step that mixes them. */
record Partners(List<RgbImage> images, List<Size> sizes, List<Targets> targets) {
  static final Partners NONE = new Partners(List.of(), List.of(), List.of());
}
