package io.augstream.sample;

import io.augstream.image.Labeled;

/** Which picture targets were drawn on, where a file's EXIF orientation turns or mirrors it. */
public enum TargetsOn implements Labeled {
  /** The one that a viewer shows. */
  UPRIGHT,
  /** The pixels as they lie in the file, which is what tools that ignore EXIF show. */
  STORED
}
