package io.augstream.codec.jpeg;

import io.augstream.image.Rect;

/** How one component's samples cover a reduced picture. */
public record ComponentSampling(Component component, AxisSampling across, AxisSampling down) {

  static ComponentSampling of(BaselineJpeg jpeg, Component component, int reduction) {
    return new ComponentSampling(
        component,
        AxisSampling.of(component.across(), jpeg.across, jpeg.size.width(), reduction),
        AxisSampling.of(component.down(), jpeg.down, jpeg.size.height(), reduction));
  }

  /** Whether libjpeg would interpolate these samples, and not just repeat them. */
  public boolean isSmooth() {
    return across.stretch() == 2
        ? down.stretch() <= 2 && across.length() > 2
        : across.stretch() == 1 && down.stretch() == 2;
  }

  /** The pixels whose samples it takes to make these. */
  Rect reach(Rect window) {
    return isSmooth() ? window.grown(across.stretch() - 1, down.stretch() - 1) : window;
  }
}
