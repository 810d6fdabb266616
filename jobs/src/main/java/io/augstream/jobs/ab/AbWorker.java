package io.augstream.jobs.ab;

import io.augstream.Engines;
import io.augstream.agreement.Agreement;
import io.augstream.agreement.TensorImage;
import io.augstream.benchmarks.method.AgreementTally;
import io.augstream.benchmarks.method.Arm;
import io.augstream.benchmarks.method.Round;
import io.augstream.benchmarks.method.Schedule;
import io.augstream.benchmarks.method.WarmUp;
import io.augstream.image.RgbImage;
import io.augstream.kafka.Message;
import io.augstream.kafka.protocol.HeaderNames;
import io.augstream.kafka.protocol.InputRecord;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.Outcome;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import io.augstream.step.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One worker's two arms, which take turns at each sample. */
final class AbWorker implements AutoCloseable {
  private final AbResults results;
  private final List<Pipeline> pipelines;
  private final List<Arm> arms;
  private final boolean mixes;
  private final Schedule schedule;
  private final Deque<List<Integer>> orders = new ArrayDeque<>();
  private final List<Round> block = new ArrayList<>();
  private boolean warm;

  AbWorker(AbResults results, long seed, int gpu) {
    this.results = results;
    List<ArmSpec> sides = results.sides();
    pipelines = sides.stream().map(ArmSpec::parse).toList();
    arms =
        IntStream.range(0, 2)
            .mapToObj(
                arm ->
                    new Arm(
                        pipelines.get(arm),
                        Engines.create(sides.get(arm).engine(), gpu),
                        results.limits()))
            .toList();
    mixes =
        pipelines.stream()
            .flatMap(pipeline -> pipeline.steps().stream())
            .anyMatch(Step::takesPartners);
    schedule = new Schedule(2, seed);
  }

  void play(Message message) {
    if (message.header(HeaderNames.DESCRIBE).isPresent()) {
      return; // a loader's question to the job, which holds no samples
    }
    InputRecord request = InputRecord.decode(message, results.limits());
    results.refused(request.refusals().size());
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

  private void warmUp(InputRecord request) {
    Runnable both =
        () -> Round.play(List.of(0, 1), arm -> arms.get(arm).time(List.of(batch(request, arm))));
    results.warmed(WarmUp.repeat(both, results.warmUpLimit()));
    warm = true;
  }

  private void time(InputRecord request, List<Sample> slice) {
    if (orders.isEmpty()) {
      orders.addAll(schedule.nextBlock());
    }
    Round round =
        Round.play(
            orders.element(), arm -> arms.get(arm).time(List.of(batch(request, arm, slice))));
    long images = round.timings().get(0).images();
    if (images == 0 || images != round.timings().get(1).images()) {
      results.refused(slice.size());
      return;
    }
    results.timed(round);
    block.add(round);
    orders.remove();
    if (orders.isEmpty()) {
      results.paired(Round.blockRatios(block, 0, 1)[0]);
      block.clear();
    }
  }

  /** Runs the arms once more, so that no copying of outputs is timed. */
  private void compare(InputRecord request) {
    List<Outcome> a = arms.get(0).outcomes(batch(request, 0));
    List<Outcome> b = arms.get(1).outcomes(batch(request, 1));
    for (int i = 0; i < a.size(); i++) {
      Optional<Agreement> agreement =
          results.gated()
              ? Optional.of(
                  AgreementTally.compare(
                      results.sides().get(1).engine(),
                      b.get(i),
                      a.get(i),
                      pipelines.get(0).output()))
              : distance(a.get(i), b.get(i));
      String id = a.get(i).id();
      agreement.ifPresent(found -> results.compared(AgreementTally.of(id, found)));
    }
  }

  /** How far two pipelines' first images differ, with no judgement; empty if their sizes do. */
  private Optional<Agreement> distance(Outcome a, Outcome b) {
    if (!(a instanceof Outcome.Augmented first && b instanceof Outcome.Augmented second)) {
      return Optional.empty();
    }
    RgbImage one = TensorImage.ofView(first, 0, pipelines.get(0).output());
    RgbImage other = TensorImage.ofView(second, 0, pipelines.get(1).output());
    return one.size().equals(other.size())
        ? Optional.of(
            new Agreement(List.of(), Agreement.ofPictures(other, one, List.of()).distance()))
        : Optional.empty();
  }

  private Request batch(InputRecord request, int arm) {
    return batch(request, arm, request.samples());
  }

  private Request batch(InputRecord request, int arm, List<Sample> samples) {
    return new Request(samples, request.seed(pipelines.get(arm).seed()), request.epoch());
  }

  @Override
  public void close() {
    arms.forEach(Arm::close);
  }
}
