package io.augstream.targets;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The pipeline file's {@code targets} section.
 *
 * @param maskMap class ids to rename before anything else; others stay
 * @param flipPairs joints that swap under a mirroring; null where the file states none
 */
public record TargetRules(
    int maskFill,
    Map<Integer, Integer> maskMap,
    @Nullable List<List<Integer>> flipPairs,
    double minBoxVisibility,
    double minBoxSide,
    double maxBoxAspect,
    boolean boxesFromMasks) {
  public static final TargetRules DEFAULT =
      new TargetRules(255, Map.of(), null, 0, 0, Double.POSITIVE_INFINITY, false);
}
