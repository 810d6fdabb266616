package io.augstream.sample;

import io.augstream.primitive.Primitive;
import java.util.List;

/** What became of one sample. */
public sealed interface Outcome {
  String id();

  /**
   * A finished sample.
   *
   * @param drawn the primitives that were drawn for each view
   * @param pasted the primitives that made each picture that was pasted into any view
   */
  record Augmented(
      Sample sample,
      List<Tensor> tensors,
      List<List<Primitive>> drawn,
      List<List<Primitive>> pasted,
      Costs costs)
      implements Outcome {

    @Override
    public String id() {
      return sample.id();
    }

    public Tensor tensor(String name) {
      return Tensor.named(name, tensors);
    }

    /** An equal outcome whose tensors have bytes of their own. */
    public Augmented copy() {
      return new Augmented(
          sample, tensors.stream().map(Tensor::copy).toList(), drawn, pasted, costs);
    }
  }

  /** A sample that was refused, with the reason to show the user. */
  record Rejected(String id, Fault fault, String reason) implements Outcome {
    public Rejected(String id, BadSampleException cause) {
      this(id, cause.fault(), cause.reason());
    }

    public BadSampleException exception() {
      return new BadSampleException(fault, reason);
    }
  }
}
