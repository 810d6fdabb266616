package io.augstream.plan;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Standalone;

/** One sweep over pixels. */
public sealed interface Pass permits MovePass, ResizePass, WarpPass, ColorPass, SinglePass {
  /** The canvas that this leaves behind. */
  Size canvas();

  /** The part of its input that this needs to make a window of its canvas. Never empty. */
  Rect reads(Rect window, Size input);

  /** A few words for people. */
  String describe();

  <R> R accept(Visitor<R> visitor);

  /** What an engine that follows plans must be able to do. */
  interface Visitor<R> extends Standalone.Visitor<R> {
    R move(MovePass pass);

    R resize(ResizePass pass);

    R warp(WarpPass pass);

    R color(ColorPass pass);
  }
}
