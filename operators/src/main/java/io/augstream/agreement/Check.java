package io.augstream.agreement;

import io.augstream.image.Labeled;

/** The ways in which two outcomes can disagree, in the order they are looked for. */
public enum Check implements Labeled {
  /** One was rejected, and the other not or for another kind of fault. */
  REJECTION,
  DRAWS,
  /** The tensors' names, types or shapes. */
  SHAPE,
  /** An element is not finite, or stands for no level from 0 to 255. */
  RANGE,
  TARGETS,
  /** Colors lean the opposite way, as when channels are swapped. */
  CHANNELS,
  /** The whole picture is offset. */
  SHIFT,
  PIXELS
}
