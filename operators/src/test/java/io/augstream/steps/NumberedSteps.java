package io.augstream.steps;

import io.augstream.image.Size;
import io.augstream.primitive.Filter;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells which steps ran, where each is a JPEG whose quality is its name. */
public final class NumberedSteps {
  private NumberedSteps() {}

  /** Steps that name themselves, by the qualities 1, 2 and so on. */
  public static String numbered(double... chances) {
    return IntStream.range(0, chances.length)
        .mapToObj(i -> "{jpeg: {quality: %s, p: %s}}".formatted(i + 1, chances[i]))
        .collect(Collectors.joining(", ", "transforms: [", "]"));
  }

  /** For each draw, the names in the order run. */
  public static List<String> runs(Trial trial) {
    return trial.draws(new Size(8, 8)).stream()
        .map(
            drawn ->
                drawn.stream()
                    .map(each -> "" + ((Filter.Jpeg) each).quality())
                    .collect(Collectors.joining()))
        .toList();
  }
}
