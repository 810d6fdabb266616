package io.augstream.primitive;

import io.augstream.image.Labeled;

/** How a color is read between pixel centers. */
public enum Sampling implements Labeled {
  /** The pixel that holds the point. */
  NEAREST,
  BILINEAR,
  /** Keys' cubic, as in torchvision: a = -0.5 in an antialiased resize, and -0.75 elsewhere. */
  BICUBIC
}
