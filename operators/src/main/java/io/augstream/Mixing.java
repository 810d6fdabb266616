package io.augstream;

import io.augstream.codec.ImageSource;
import io.augstream.image.RgbImage;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Primitive;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Costs;
import io.augstream.sample.DecodeRoute;
import io.augstream.sample.Outcome;
import io.augstream.targets.Targets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record between the phases of a pipeline that mixes samples. What each sample made in one phase
 * is its source in the next, where the samples that are still good are each other's partners.
 */
final class Mixing {
  private final IntFunction<SampleInput> opener;
  private final @Nullable SampleInput[] inputs;

  /** Each sample's outcome over all phases so far. */
  private final @Nullable Outcome[] outcomes;

  /** Each good sample's views, as the last phase left them. */
  private final Map<Integer, List<View>> made = new TreeMap<>();

  /** For each partner, all that was drawn for it and for the pictures in it. */
  private final List<List<List<Primitive>>> histories = new ArrayList<>();

  private record View(RgbImage image, DrawnCanvas canvas, Targets targets) {}

  Mixing(int samples, IntFunction<SampleInput> opener) {
    this.opener = opener;
    inputs = new SampleInput[samples];
    outcomes = new Outcome[samples];
  }

  /**
   * What a sample starts the next phase from. Throws again whatever an earlier one rejected it for.
   */
  SampleInput input(int index) {
    if (outcomes[index] instanceof Outcome.Rejected rejected) {
      throw rejected.exception();
    }
    SampleInput input = inputs[index];
    inputs[index] = input == null ? opener.apply(index) : input;
    return Objects.requireNonNull(inputs[index]);
  }

  /** Takes a sample's outcome of a phase that is not the last, and moves its targets. */
  void keep(Outcome outcome, int index) {
    try {
      if (outcome instanceof Outcome.Augmented done) {
        long start = System.nanoTime();
        made.put(index, views(input(index), done));
        Costs costs =
            done.costs().plus(new Costs(DecodeRoute.NONE, 0, 0, 0, System.nanoTime() - start, 0));
        outcome = new Outcome.Augmented(done.sample(), List.of(), done.drawn(), List.of(), costs);
      }
      outcomes[index] = withHistory(outcome, index);
    } catch (BadSampleException bad) {
      outcomes[index] = new Outcome.Rejected(outcome.id(), bad);
    }
  }

  /** Ends a phase: the samples that came through it become the next one's inputs and partners. */
  void offerPartners() {
    Map<Integer, DrawnCanvas.Partners> partners = new HashMap<>();
    histories.clear();
    made.forEach(
        (index, views) -> {
          List<DrawnCanvas> canvases = new ArrayList<>();
          for (View view : views) {
            DrawnCanvas.Partners others = partners.computeIfAbsent(canvases.size(), this::partners);
            canvases.add(view.canvas.restarted(view.targets, others, histories.size()));
          }
          SampleInput before = input(index);
          List<ImageSource> sources =
              views.stream().map(view -> ImageSource.of(view.image)).toList();
          inputs[index] =
              new SampleInput(before.sample(), before.key(), before.given(), sources, canvases);
          var done = (Outcome.Augmented) Objects.requireNonNull(outcomes[index]);
          histories.add(Stream.concat(done.drawn().stream(), done.pasted().stream()).toList());
        });
    made.clear();
  }

  /**
   * One phase's outcome, with the draws and costs of the earlier ones, and of the partners in it.
   */
  Outcome withHistory(Outcome outcome, int index) {
    if (!(outcome instanceof Outcome.Augmented now
        && outcomes[index] instanceof Outcome.Augmented before)) {
      return outcome;
    }
    List<List<Primitive>> drawn = new ArrayList<>();
    List<List<Primitive>> pasted = new ArrayList<>(before.pasted());
    for (List<Primitive> view : now.drawn()) {
      drawn.add(Stream.concat(before.drawn().get(drawn.size()).stream(), view.stream()).toList());
      addPasted(view, pasted);
    }
    return new Outcome.Augmented(
        now.sample(), now.tensors(), drawn, pasted, before.costs().plus(now.costs()));
  }

  private static List<View> views(SampleInput input, Outcome.Augmented done) {
    List<View> views = new ArrayList<>();
    for (DrawnCanvas blank : input.canvases()) {
      DrawnCanvas canvas = blank.after(done.drawn().get(views.size()));
      byte[] pixels = done.tensors().get(views.size()).buffer().array();
      views.add(new View(new RgbImage(canvas.size(), pixels), canvas, canvas.targets()));
    }
    return views;
  }

  private DrawnCanvas.Partners partners(int view) {
    List<View> all = made.values().stream().map(views -> views.get(view)).toList();
    return new DrawnCanvas.Partners(
        all.stream().map(View::image).toList(),
        all.stream().map(each -> each.image.size()).toList(),
        all.stream().map(View::targets).toList());
  }

  private void addPasted(List<Primitive> primitives, List<List<Primitive>> pasted) {
    for (Primitive primitive : primitives) {
      if (primitive instanceof Paste paste) {
        for (Paste.Layer layer : paste.layers()) {
          pasted.addAll(
              layer.partner() == Paste.Layer.SELF ? List.of() : histories.get(layer.partner()));
          addPasted(layer.primitives(), pasted);
        }
      }
    }
  }
}
