package io.augstream.sample;

import io.augstream.image.Labeled;

/** How a sample's pixels were got from its bytes. */
public enum DecodeRoute implements Labeled {
  /** The picture came decoded. */
  NONE,
  /** The window decoder, entering the JPEG through its seek index. */
  INDEXED,
  /** The window decoder, walking the codes of a JPEG that has no index. */
  WALKED,
  /** As {@link #WALKED}, because the index did not match its image. */
  INDEX_REFUSED,
  /** OpenCV, on the whole image. */
  WHOLE
}
