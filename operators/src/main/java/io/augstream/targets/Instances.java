package io.augstream.targets;

import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A sample's objects, and which of their parts were given, since those are delivered even when no
 * object is left.
 *
 * @param joints how many each object has, or -1 if no keypoints were given
 */
record Instances(List<Instance> all, boolean boxes, boolean labels, int joints, boolean masks) {
  static final Instances NONE = new Instances(List.of(), false, false, -1, false);

  /** Allows for rounding in a visibility that should equal the threshold. */
  private static final double SLACK = 1e-9;

  Instances moved(PointMapping mapping, TargetRules rules) {
    if (all.isEmpty()) {
      return this;
    }
    if (joints < 2 || !mapping.mirrors()) {
      return each(instance -> instance.moved(mapping), rules);
    }
    List<List<Integer>> pairs = rules.flipPairs();
    if (pairs == null) {
      throw new BadSampleException(
          Fault.BAD_TARGETS,
          "mirroring %s joints needs targets.flip_pairs, to say which swap left and right; write [] if none do"
              .formatted(joints));
    }
    return each(instance -> instance.moved(mapping).swapped(pairs), rules);
  }

  /** Changes each object, and drops those of which too little is left. */
  Instances each(UnaryOperator<Instance> change, TargetRules rules) {
    List<Instance> left = new ArrayList<>(all.size());
    for (Instance instance : all) {
      Instance changed = change.apply(instance);
      if (!changed.isGone() && changed.visibility() >= rules.minBoxVisibility() - SLACK) {
        left.add(changed);
      }
    }
    return new Instances(left, boxes, labels, joints, masks);
  }

  Instances keeping(Predicate<Instance> test) {
    return new Instances(all.stream().filter(test).toList(), boxes, labels, joints, masks);
  }

  /** These objects, followed by a partner's. */
  Instances plus(Instances other) {
    List<Instance> both = new ArrayList<>(all);
    other.all.forEach(instance -> both.add(instance.foreign()));
    boolean anyBoxes = boxes || other.boxes;
    if (anyBoxes && both.stream().anyMatch(instance -> instance.box() == null)) {
      throw new BadSampleException(
          Fault.BAD_TARGETS, "a sample with boxes can't be mixed with one that has only keypoints");
    }
    return new Instances(
        both,
        anyBoxes,
        labels || other.labels,
        Math.max(joints, other.joints),
        masks || other.masks);
  }
}
