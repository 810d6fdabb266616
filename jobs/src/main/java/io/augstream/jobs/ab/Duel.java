package io.augstream.jobs.ab;

import io.augstream.Engines;
import io.augstream.agreement.Agreement;
import io.augstream.agreement.Levels;
import io.augstream.benchmarks.method.Arm;
import io.augstream.benchmarks.method.Batch;
import io.augstream.benchmarks.method.Gate;
import io.augstream.benchmarks.method.Round;
import io.augstream.benchmarks.method.Schedule;
import io.augstream.benchmarks.method.WarmUp;
import io.augstream.image.RgbImage;
import io.augstream.kafka.Headers;
import io.augstream.kafka.Message;
import io.augstream.kafka.Request;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.step.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One worker's two arms, which take turns at each sample. */
final class Duel implements AutoCloseable {
  private final Scoreboard scoreboard;
  private final List<Pipeline> pipelines;
  private final List<Arm> arms;
  private final boolean mixes;
  private final Schedule schedule;
  private final Deque<List<Integer>> orders = new ArrayDeque<>();
  private final List<Round> block = new ArrayList<>();
  private boolean warm;

  Duel(Scoreboard scoreboard, long seed, int card) {
    this.scoreboard = scoreboard;
    List<Side> sides = scoreboard.sides();
    pipelines = sides.stream().map(Side::parse).toList();
    arms =
        IntStream.range(0, 2)
            .mapToObj(
                arm ->
                    new Arm(
                        pipelines.get(arm),
                        Engines.create(sides.get(arm).engine(), card),
                        scoreboard.limits()))
            .toList();
    mixes =
        pipelines.stream()
            .flatMap(pipeline -> pipeline.steps().stream())
            .anyMatch(Step::takesPartners);
    schedule = new Schedule(2, seed);
  }

  void play(Message message) {
    if (message.header(Headers.DESCRIBE).isPresent()) {
      return; // a loader's question to the job, which holds no samples
    }
    Request request = Request.decode(message, scoreboard.limits());
    scoreboard.refused(request.refusals().size());
    List<Sample> samples = request.samples();
    if (samples.isEmpty()) {
      return;
    }
    if (!warm) {
      warmUp(request);
    }
    // Draws don't depend on the record, so it is cut up for many close pairs, unless steps mix.
    for (List<Sample> slice : mixes ? List.of(samples) : samples.stream().map(List::of).toList()) {
      time(request, slice);
    }
    compare(request);
  }

  private void warmUp(Request request) {
    Runnable both =
        () -> Round.play(List.of(0, 1), arm -> arms.get(arm).time(List.of(batch(request, arm))));
    scoreboard.warmed(WarmUp.repeat(both, scoreboard.warmUpLimit()));
    warm = true;
  }

  private void time(Request request, List<Sample> slice) {
    if (orders.isEmpty()) {
      orders.addAll(schedule.nextBlock());
    }
    Round round =
        Round.play(
            orders.element(), arm -> arms.get(arm).time(List.of(batch(request, arm, slice))));
    long images = round.timings().get(0).images();
    if (images == 0 || images != round.timings().get(1).images()) {
      scoreboard.refused(slice.size());
      return;
    }
    scoreboard.timed(round);
    block.add(round);
    orders.remove();
    if (orders.isEmpty()) {
      scoreboard.paired(Round.blockRatios(block, 0, 1)[0]);
      block.clear();
    }
  }

  /** Runs the arms once more, so that no copying of outputs is timed. */
  private void compare(Request request) {
    List<Outcome> a = arms.get(0).outcomes(batch(request, 0));
    List<Outcome> b = arms.get(1).outcomes(batch(request, 1));
    for (int i = 0; i < a.size(); i++) {
      Optional<Agreement> agreement =
          scoreboard.gated()
              ? Optional.of(
                  Gate.compare(
                      scoreboard.sides().get(1).engine(),
                      b.get(i),
                      a.get(i),
                      pipelines.get(0).output()))
              : distance(a.get(i), b.get(i));
      String id = a.get(i).id();
      agreement.ifPresent(found -> scoreboard.compared(Gate.of(id, found)));
    }
  }

  /** How far two pipelines' first images differ, with no judgement; empty if their sizes do. */
  private Optional<Agreement> distance(Outcome a, Outcome b) {
    if (!(a instanceof Outcome.Augmented first && b instanceof Outcome.Augmented second)) {
      return Optional.empty();
    }
    RgbImage one = Levels.ofView(first, 0, pipelines.get(0).output());
    RgbImage other = Levels.ofView(second, 0, pipelines.get(1).output());
    return one.size().equals(other.size())
        ? Optional.of(
            new Agreement(List.of(), Agreement.ofPictures(other, one, List.of()).distance()))
        : Optional.empty();
  }

  private Batch batch(Request request, int arm) {
    return batch(request, arm, request.samples());
  }

  private Batch batch(Request request, int arm, List<Sample> samples) {
    return new Batch(samples, request.seed(pipelines.get(arm).seed()), request.epoch());
  }

  @Override
  public void close() {
    arms.forEach(Arm::close);
  }
}
