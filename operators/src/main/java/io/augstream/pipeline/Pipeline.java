package io.augstream.pipeline;

import io.augstream.sample.DType;
import io.augstream.sample.Output;
import io.augstream.step.Step;
import io.augstream.targets.TargetRules;
import java.util.List;

/**
 * A checked pipeline file.
 *
 * @param name the file's stem, or the preset's name
 * @param statesSeed whether the file gives {@code seed}, which a trainer's own then doesn't
 *     replace. It changes no draw, so neither {@code resolved} nor the digest shows it.
 * @param reorder whether color steps may move past geometry
 * @param views one for each image that a sample yields
 * @param resolved the file as JSON with every default filled in, which reads back as this pipeline
 * @param digest of {@code resolved}
 */
public record Pipeline(
    String name,
    long seed,
    boolean statesSeed,
    boolean reorder,
    List<Step> steps,
    List<View> views,
    TargetRules targets,
    Output output,
    String resolved,
    String digest) {

  /** The same, with reordering off. */
  public Pipeline inOrder() {
    return new Pipeline(
        name, seed, statesSeed, false, steps, views, targets, output, resolved, digest);
  }

  /** The same, with images that are normalized as a trainer would normalize its bytes. */
  public Pipeline asFloat32() {
    var floats =
        new Output(
            output.pixelFormat(), DType.FLOAT32, output.layout(), output.mean(), output.std());
    return new Pipeline(
        name, seed, statesSeed, reorder, steps, views, targets, floats, resolved, digest);
  }

  /** Whether a sample's output depends on the others of its record. */
  public boolean mixes() {
    return steps.stream().anyMatch(Step::takesPartners);
  }

  /**
   * One image of a sample: the pipeline's steps, then its own.
   *
   * @param sharedDraw views with the same number get the same draws for the pipeline's steps
   * @param output which of a step's several outputs this view takes
   * @param steps drawn afresh for each view; none takes partners or has several outputs
   */
  public record View(int sharedDraw, int output, List<Step> steps) {}
}
