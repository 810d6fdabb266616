package io.augstream.primitive;

/** How a color is read between pixel centers. */
public enum Sampling {
  /** The pixel that holds the point. */
  NEAREST,
  BILINEAR,
  /** Keys' cubic, as in torchvision: a = -0.5 in an antialiased resize, and -0.75 elsewhere. */
  BICUBIC
}
