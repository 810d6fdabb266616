package io.augstream.plan;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one view is made.
 *
 * @param reduction the source is decoded at one over this: 1, 2, 4 or 8
 * @param window the part of the reduced source that is read, in stored orientation
 */
public record Plan(int reduction, Rect window, List<Windowed> passes) {

  /** A pass, with the part of its canvas that later passes read. */
  public record Windowed(Pass pass, Size input, Rect window) {}

  /** Works back from the last pass's window to the source's. */
  static Plan of(int reduction, Size source, List<Pass> passes, @Nullable Rect wanted) {
    Windowed[] windowed = new Windowed[passes.size()];
    Size result = passes.isEmpty() ? source : passes.get(passes.size() - 1).canvas();
    Rect window = wanted == null ? result.bounds() : wanted;
    for (int i = passes.size() - 1; i >= 0; i--) {
      Size input = i == 0 ? source : passes.get(i - 1).canvas();
      windowed[i] = new Windowed(passes.get(i), input, window);
      window = passes.get(i).reads(window, input);
    }
    return new Plan(reduction, window, Arrays.asList(windowed));
  }

  /** A line for the source, and one for each pass. */
  public List<String> describe() {
    List<String> lines = new ArrayList<>();
    lines.add("read " + window + (reduction == 1 ? "" : ", at 1/" + reduction + " scale"));
    for (Windowed each : passes) {
      Size canvas = each.pass.canvas();
      String part = each.window.equals(canvas.bounds()) ? "" : ", only " + each.window;
      lines.add(each.pass.describe() + " -> " + canvas + part);
    }
    return lines;
  }
}
