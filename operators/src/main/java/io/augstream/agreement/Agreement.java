package io.augstream.agreement;

import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.sample.DType;
import io.augstream.sample.Outcome;
import io.augstream.sample.Output;
import io.augstream.sample.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * The result of comparing two outcomes of one sample.
 *
 * @param mismatches empty if they agree
 * @param distance of the view where it is largest
 */
public record Agreement(List<Mismatch> mismatches, Distance distance) {
  private static final Agreement IDENTICAL = new Agreement(List.of(), Distance.NONE);

  /** One failed check, with a sentence that says by how much. */
  public record Mismatch(Check check, String reason) {}

  public Agreement {
    mismatches = List.copyOf(mismatches);
  }

  /**
   * Compares everything: rejections, draws, tensors, targets and pixels.
   *
   * @param reference the one whose local gradient sets the tolerance: of a fused and a step-by-step
   *     result, the latter
   * @param output the form of both outcomes' images
   */
  public static Agreement of(Outcome actual, Outcome reference, Output output) {
    if (actual instanceof Outcome.Augmented first && reference instanceof Outcome.Augmented other) {
      return ofAugmented(first, other, output);
    }
    return actual instanceof Outcome.Rejected first
            && reference instanceof Outcome.Rejected other
            && first.fault() == other.fault()
        ? IDENTICAL
        : failed(Check.REJECTION, fate(actual) + ", but the reference was " + fate(reference));
  }

  /** Compares two pictures that these primitives made. */
  public static Agreement ofPictures(RgbImage actual, RgbImage reference, List<Primitive> drawn) {
    return ofPictures(actual, reference, ErrorBudget.after(null, drawn, List.of()));
  }

  private static Agreement ofPictures(RgbImage actual, RgbImage reference, ErrorBudget budget) {
    if (!actual.size().equals(reference.size())) {
      return failed(Check.SHAPE, actual.size() + " against " + reference.size());
    }
    return Arrays.equals(actual.pixels(), reference.pixels())
        ? IDENTICAL
        : new PictureComparison(actual, reference, budget).judge();
  }

  /** One failed check, where no pixels could be compared. */
  public static Agreement failed(Check check, String reason) {
    return new Agreement(List.of(new Mismatch(check, reason)), Distance.NONE);
  }

  public boolean agrees() {
    return mismatches.isEmpty();
  }

  public List<Check> failedChecks() {
    return mismatches.stream().map(Mismatch::check).distinct().toList();
  }

  /** Every mismatch on one line; empty if they agree. */
  public String reason() {
    return mismatches.stream()
        .map(mismatch -> mismatch.check().label() + ": " + mismatch.reason())
        .collect(Collectors.joining("; "));
  }

  private static Agreement ofAugmented(
      Outcome.Augmented actual, Outcome.Augmented reference, Output output) {
    if (!actual.drawn().equals(reference.drawn())) {
      return failed(Check.DRAWS, "drew " + actual.drawn() + " against " + reference.drawn());
    }
    List<String> forms = forms(actual);
    if (!forms.equals(forms(reference))) {
      return failed(Check.SHAPE, forms + " against " + forms(reference));
    }
    List<Mismatch> mismatches = new ArrayList<>();
    Distance distance = Distance.NONE;
    for (Tensor tensor : actual.tensors()) {
      Tensor other = reference.tensor(tensor.name());
      OptionalInt view = TensorImage.view(tensor);
      Agreement part =
          view.isPresent()
              ? ofImages(tensor, other, output, budget(reference, view.getAsInt()))
              : ofTargets(tensor, other);
      for (Mismatch found : part.mismatches) {
        mismatches.add(new Mismatch(found.check(), tensor.name() + " " + found.reason()));
      }
      distance = distance.max(part.distance);
    }
    return new Agreement(mismatches, distance);
  }

  private static ErrorBudget budget(Outcome.Augmented outcome, int view) {
    Size source =
        outcome.tensors().stream()
            .filter(tensor -> tensor.name().equals("source_size"))
            .map(tensor -> new Size((int) tensor.get(1), (int) tensor.get(0)))
            .findAny()
            .orElse(null);
    return ErrorBudget.after(source, outcome.drawn().get(view), outcome.pasted());
  }

  private static Agreement ofImages(
      Tensor actual, Tensor reference, Output output, ErrorBudget budget) {
    if (actual.type() != output.type() || !TensorImage.fits(actual, output)) {
      return failed(Check.SHAPE, "is not " + output.type() + " " + output.layout());
    }
    TensorImage first = TensorImage.of(actual, output);
    TensorImage other = TensorImage.of(reference, output);
    if (first.strays() + other.strays() > 0) {
      return failed(
          Check.RANGE,
          "has %d elements that are not finite or out of range, and the reference %d"
              .formatted(first.strays(), other.strays()));
    }
    return ofPictures(first.picture(), other.picture(), budget);
  }

  private static Agreement ofTargets(Tensor actual, Tensor reference) {
    boolean real = actual.type() == DType.FLOAT32 || actual.type() == DType.FLOAT64;
    if (!real) {
      return actual.data().equals(reference.data())
          ? IDENTICAL
          : failed(Check.TARGETS, "holds other values than the reference");
    }
    for (int i = 0; i < actual.elements(); i++) {
      if (!Double.isFinite(actual.get(i))) {
        return failed(Check.RANGE, "has " + actual.get(i) + " at element " + i);
      }
      if (!(Math.abs(actual.get(i) - reference.get(i)) <= Tolerances.TARGET)) {
        return failed(
            Check.TARGETS,
            "has " + actual.get(i) + " against " + reference.get(i) + " at element " + i);
      }
    }
    return IDENTICAL;
  }

  private static List<String> forms(Outcome.Augmented outcome) {
    return outcome.tensors().stream()
        .map(tensor -> tensor.name() + " " + tensor.type() + tensor.shape())
        .sorted()
        .toList();
  }

  private static String fate(Outcome outcome) {
    return outcome instanceof Outcome.Rejected rejected
        ? "rejected (" + rejected.reason() + ")"
        : "delivered";
  }
}
