package io.augstream;

import io.augstream.engine.Engine;
import io.augstream.engine.Task;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import io.augstream.step.Draw;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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
  private final LapTimer laps = new LapTimer();
  private final Destinations destinations = new Destinations();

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
    run(phases.get(phases.size() - 1), prepare(record, seed, epoch), 0, record.size(), sink);
  }

  /** The outcome that {@link #process} gives for one sample of a record, with bytes of its own. */
  public Outcome replay(List<Sample> record, int position, long seed, long epoch) {
    List<Outcome> only = new ArrayList<>();
    run(
        phases.get(phases.size() - 1),
        prepare(record, seed, epoch),
        position,
        position + 1,
        only::add);
    return only.get(0) instanceof Outcome.Augmented augmented ? augmented.copy() : only.get(0);
  }

  @Override
  public void close() {
    engine.close();
  }

  /** Does the work that a record's samples share: every phase but the last. */
  private Mixing prepare(List<Sample> record, long seed, long epoch) {
    long epochKey = Draw.key(seed, epoch);
    Mixing mixing =
        new Mixing(
            record,
            sample -> new Progress(sample, epochKey, pipeline, limits, laps),
            pipeline.views().size());
    for (Phase phase : phases.subList(0, phases.size() - 1)) {
      run(phase, mixing, 0, record.size(), rejected -> {});
      mixing.offerPartners();
    }
    return mixing;
  }

  /** Takes a range of a record's samples through a phase, as many at a time as the engine likes. */
  private void run(Phase phase, Mixing mixing, int start, int end, Consumer<Outcome> sink) {
    List<Draft> drafts = new ArrayList<>();
    for (int next = start; next < end; ) {
      int first = next;
      drafts.clear();
      destinations.takeBack();
      laps.next();
      for (; next < end && drafts.size() < engine.batchSize() && !destinations.isFull(); next++) {
        try {
          if (mixing.rejection(next) == null) {
            drafts.add(draft(phase, mixing, next));
          }
        } catch (BadSampleException bad) {
          mixing.reject(next, bad);
        }
      }
      long share = render(drafts);
      for (int index = first, rendered = 0; index < next; index++) {
        Outcome outcome = mixing.rejection(index);
        if (outcome == null) {
          if (rendered > 0) {
            laps.next(); // the sink's time is no sample's
          }
          outcome = finish(phase, mixing, drafts.get(rendered++), share);
        }
        if (outcome != null) {
          sink.accept(outcome);
        }
      }
    }
  }

  private Draft draft(Phase phase, Mixing mixing, int index) {
    Progress progress = mixing.begun(index);
    DrawnCanvas[] canvases = new DrawnCanvas[pipeline.views().size()];
    long bytes = 0;
    for (int view = 0; view < canvases.length; view++) {
      DrawnCanvas blank =
          new DrawnCanvas(
              progress.sources[view].header().upright(),
              progress.targets[view],
              List.of(),
              pipeline.views().get(view).output(),
              mixing.partners(view),
              mixing.position(index));
      canvases[view] = phase.draw(draw, progress.key, view, blank, limits);
      bytes += phase.output().bytes(canvases[view].size());
    }
    limits.checkBytes(phase.isLast() ? "the output" : "the picture before mixing", bytes);
    Draft draft = new Draft(index, progress, phase, canvases, mixing, destinations);
    progress.drawNanos += laps.next();
    return draft;
  }

  /** Returns each task's share of the time. */
  private long render(List<Draft> drafts) {
    List<Task> tasks =
        drafts.size() == 1
            ? drafts.get(0).tasks
            : drafts.stream().flatMap(draft -> draft.tasks.stream()).toList();
    try {
      engine.render(tasks);
    } catch (OutOfMemoryError exhausted) {
      if (drafts.size() != 1) {
        throw exhausted;
      }
      drafts.get(0).blame(exhausted);
    }
    return laps.next() / Math.max(1, tasks.size());
  }

  /** Returns null for a sample that goes on to another phase. */
  private @Nullable Outcome finish(Phase phase, Mixing mixing, Draft draft, long share) {
    Progress progress = draft.progress;
    try {
      draft.settle(share);
      if (phase.isLast()) {
        List<Tensor> tensors = draft.tensors(mixedCount);
        progress.targetNanos += laps.next();
        return new Outcome.Augmented(
            progress.sample, tensors, progress.drawn, progress.pasted, progress.costs());
      }
      draft.passOn();
      mixing.keep(draft.index, progress);
      progress.targetNanos += laps.next();
      return null;
    } catch (BadSampleException bad) {
      mixing.reject(draft.index, bad);
      return mixing.rejection(draft.index);
    }
  }
}
