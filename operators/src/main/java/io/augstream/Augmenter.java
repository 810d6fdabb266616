package io.augstream;

import io.augstream.engine.Engine;
import io.augstream.engine.Rendering;
import io.augstream.engine.Source;
import io.augstream.image.Bytes;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Output;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import io.augstream.step.Draw;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * Takes samples through a pipeline on one engine. It owns a generator and working memory, so each
 * thread needs its own. What comes out depends only on the samples, the seed and the epoch.
 */
public final class Augmenter implements AutoCloseable {
  private final Pipeline pipeline;
  private final Engine engine;
  private final Limits limits;
  private final List<Phase> phases;
  private final int mixedCount;
  private final Draw draw = Draw.seeded(0);

  /** Each view's image. One buffer serves every sample, so it stays in the cache. */
  private final byte[][] images;

  /** The engine is closed with this. */
  public Augmenter(Pipeline pipeline, Engine engine, Limits limits) {
    this.pipeline = pipeline;
    this.engine = engine;
    this.limits = limits;
    phases = Phase.of(pipeline);
    mixedCount =
        pipeline.steps().stream()
            .mapToInt(step -> 1 + step.mixedLabels())
            .reduce(1, Math::multiplyExact);
    images = new byte[pipeline.views().size()][0];
  }

  /** On the fused engine, with the default limits. */
  public static Augmenter of(Pipeline pipeline) {
    return new Augmenter(pipeline, Engines.create("fused"), Limits.DEFAULT);
  }

  /**
   * Augments one sample, with the pipeline's seed.
   *
   * @throws BadSampleException if it is rejected
   */
  public Outcome.Augmented apply(Sample sample, long epoch) {
    Outcome outcome = replay(List.of(sample), 0, pipeline.seed(), epoch);
    if (outcome instanceof Outcome.Rejected rejected) {
      throw new BadSampleException(rejected.fault(), rejected.reason());
    }
    return (Outcome.Augmented) outcome;
  }

  /**
   * Hands the sink one outcome for each sample of a record, in order. An outcome's images are lent
   * for the call; {@link Outcome.Augmented#copy} keeps them.
   */
  public void process(List<Sample> record, long seed, long epoch, Consumer<Outcome> sink) {
    IntFunction<Outcome> outcomes = prepare(record, Draw.key(seed, epoch));
    for (int position = 0; position < record.size(); position++) {
      sink.accept(outcomes.apply(position));
    }
  }

  /** The outcome that {@link #process} gives for one sample of a record, with bytes of its own. */
  public Outcome replay(List<Sample> record, int position, long seed, long epoch) {
    Outcome outcome = prepare(record, Draw.key(seed, epoch)).apply(position);
    return outcome instanceof Outcome.Augmented augmented ? augmented.copy() : outcome;
  }

  @Override
  public void close() {
    engine.close();
  }

  /** Does the work that a record's samples share, and returns what finishes any one of them. */
  private IntFunction<Outcome> prepare(List<Sample> record, long epochKey) {
    Mixing mixing =
        new Mixing(
            record, sample -> new Progress(sample, epochKey, pipeline, limits), images.length);
    for (Phase phase : phases.subList(0, phases.size() - 1)) {
      mixing.advance((progress, position) -> run(phase, progress, mixing, position));
    }
    Phase last = phases.get(phases.size() - 1);
    return index ->
        mixing.finish(
            index,
            (progress, position) -> outcome(progress, run(last, progress, mixing, position)));
  }

  /** Draws and renders each view through one phase, and returns the views' sizes. */
  private Size[] run(Phase phase, Progress progress, Mixing mixing, int position) {

    DrawnCanvas[] canvases = new DrawnCanvas[images.length];
    Size[] sizes = new Size[images.length];
    Output output = phase.isLast() ? pipeline.output() : Output.RGB;
    long bytes = 0;
    for (int view = 0; view < images.length; view++) {
      Size size = progress.sources[view].header().upright();
      DrawnCanvas blank =
          new DrawnCanvas(
              size,
              progress.targets[view],
              List.of(),
              pipeline.views().get(view).output(),
              mixing.partners(view),
              position);
      canvases[view] = phase.draw(draw, progress.key, view, blank, limits);
      sizes[view] = canvases[view].size();
      bytes += output.bytes(sizes[view]);
    }
    limits.checkBytes(phase.isLast() ? "the output" : "the picture before mixing", bytes);

    List<Rendering> views = new ArrayList<>(images.length);
    for (int view = 0; view < images.length; view++) {

      progress.addDrawn(view, canvases[view].drawn());
      mixing.notePasted(canvases[view].drawn(), progress);
      int length = (int) output.bytes(sizes[view]);
      if (phase.isLast() && images[view].length < length) {
        images[view] = new byte[length];
      }
      byte[] destination = phase.isLast() ? images[view] : new byte[length];
      views.add(
          new Rendering(
              canvases[view].drawn(), mixing.partners(view).images(), output, destination));
    }
    progress.drawNanos += progress.lap();

    if (phase.isFirst()) {
      progress.render(engine, progress.sources[0], views);
    } else {
      for (int view = 0; view < images.length; view++) {
        progress.render(engine, progress.sources[view], List.of(views.get(view)));
      }
    }
    for (int view = 0; view < images.length; view++) {
      progress.targets[view] = canvases[view].targets();
      if (!phase.isLast()) {
        progress.sources[view] =
            Source.of(new RgbImage(sizes[view], views.get(view).destination()));
        progress.targetNanos += progress.lap();
      }
    }
    return sizes;
  }

  private Outcome outcome(Progress progress, Size[] sizes) {

    Output output = pipeline.output();
    List<Tensor> tensors = new ArrayList<>();
    for (int view = 0; view < images.length; view++) {
      String suffix = images.length == 1 ? "" : "." + view;
      Bytes image = new Bytes(images[view], 0, (int) output.bytes(sizes[view]));
      tensors.add(
          new Tensor("image".concat(suffix), output.type(), output.shape(sizes[view]), image));
      tensors.addAll(progress.targets[view].viewTensors(suffix, mixedCount));
    }
    tensors.addAll(progress.given.sampleTensors());
    progress.targetNanos += progress.lap();
    return new Outcome.Augmented(
        progress.sample, tensors, progress.drawn, progress.pasted, progress.costs());
  }
}
