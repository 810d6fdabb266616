package io.augstream.plan;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Pointwise;
import java.util.List;
import java.util.stream.Collectors;

/** Consecutive color changes, each applied to a strip while it is in the cache. */
public record ColorPass(List<Pointwise> changes, Size canvas) implements Pass {
  @Override
  public Rect reads(Rect window, Size input) {
    return window;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.color(this);
  }

  @Override
  public String describe() {
    return changes.stream()
        .map(change -> change.getClass().getSimpleName())
        .collect(Collectors.joining(", ", "colour: ", ""));
  }
}
