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
    List<ArmSpec> sides = results.sides;
    pipelines = sides.stream().map(ArmSpec::parse).toList();
    arms =
        IntStream.range(0, 2)
            .mapToObj(
                arm ->
                    new Arm(
                        pipelines.get(arm),
                        Engines.create(sides.get(arm).engine(), gpu),
                        results.limits))
            .toList();
    mixes = pipelines.stream().anyMatch(Pipeline::mixes);
    schedule = new Schedule(2, seed);
  }

  void play(Message message) {
    if (message.header(HeaderNames.DESCRIBE).isPresent()) {
      return; // a loader's question to the job, which holds no samples
    }
    InputRecord input = InputRecord.decode(message, results.limits);
    results.refused(input.refusals().size());
    List<Request> requests = pipelines.stream().map(each -> input.request(each.seed())).toList();
    int samples = requests.get(0).samples().size();
    if (samples > 0 && !warm) {
      results.warmed(
          WarmUp.repeat(() -> play(List.of(0, 1), requests, 0, samples), results.warmUpLimit));
      warm = true;
    }
    // Draws don't depend on the record, so it is cut up for many close pairs, unless steps mix.
    for (int start = 0, count = mixes ? samples : 1; start < samples; start += count) {
      time(requests, start, count);
    }
    compare(requests);
  }

  /** Gives each arm its turn at some samples of its request. */
  private Round play(List<Integer> order, List<Request> requests, int start, int count) {
    return Round.play(
        order,
        arm -> {
          Request whole = requests.get(arm);
          List<Sample> slice = whole.samples().subList(start, start + count);
          return arms.get(arm).time(List.of(new Request(slice, whole.seed(), whole.epoch())));
        });
  }

  private void time(List<Request> requests, int start, int count) {
    if (orders.isEmpty()) {
      orders.addAll(schedule.nextBlock());
    }
    Round round = play(orders.element(), requests, start, count);
    long images = round.timings().get(0).images();
    if (images == 0 || images != round.timings().get(1).images()) {
      results.refused(count);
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
  private void compare(List<Request> requests) {
    List<Outcome> a = arms.get(0).outcomes(requests.get(0));
    List<Outcome> b = arms.get(1).outcomes(requests.get(1));
    for (int i = 0; i < a.size(); i++) {
      Optional<Agreement> agreement =
          results.gated()
              ? Optional.of(
                  Engines.compare(
                      results.sides.get(1).engine(), b.get(i), a.get(i), pipelines.get(0).output()))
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

  @Override
  public void close() {
    arms.forEach(Arm::close);
  }
}
