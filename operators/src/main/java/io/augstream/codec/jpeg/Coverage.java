package io.augstream.codec.jpeg;

import io.augstream.image.Rect;
import java.util.ArrayList;
import java.util.List;

/**
 * What it takes to make a window's pixels.
 *
 * @param mcus those under the window, and under the margin that upsampling reads
 * @param samplings of each component
 */
public record Coverage(Rect mcus, List<ComponentSampling> samplings) {

  /** For a window of the picture at one over {@code reduction}, which is 1, 2, 4 or 8. */
  public static Coverage of(BaselineJpeg jpeg, Rect window, int reduction) {
    List<ComponentSampling> samplings = new ArrayList<>(jpeg.components.size());
    Rect reach = window;
    for (Component component : jpeg.components) {
      ComponentSampling sampling = ComponentSampling.of(jpeg, component, reduction);
      samplings.add(sampling);
      reach = reach.hull(sampling.reach(window));
    }
    int width = 8 * jpeg.across / reduction;
    int height = 8 * jpeg.down / reduction;
    Rect mcus =
        Rect.between(
            reach.x() / width,
            reach.y() / height,
            (reach.right() - 1) / width + 1,
            (reach.bottom() - 1) / height + 1);
    return new Coverage(mcus.intersection(new Rect(0, 0, jpeg.columns, jpeg.rows)), samplings);
  }
}
