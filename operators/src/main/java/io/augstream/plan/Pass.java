package io.augstream.plan;

import io.augstream.image.Rect;
import io.augstream.image.Size;

/** One sweep over pixels. */
public sealed interface Pass permits MovePass, ResizePass, WarpPass, ColorPass, SinglePass {
  /** The canvas that this leaves behind. */
  Size canvas();

  /** The part of its input that this needs to make a window of its canvas. Never empty. */
  Rect reads(Rect window, Size input);

  /** A few words for people. */
  String describe();
}
