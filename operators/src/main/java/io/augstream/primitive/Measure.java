package io.augstream.primitive;

/**
 * Measures the whole canvas as it is at this point, then applies the color change decided from
 * that. Implement a variant as a record, so that equal draws compare equal.
 */
public sealed interface Measure extends Standalone {
  double LUMA_RED = 0.2989;
  double LUMA_GREEN = 0.587;
  double LUMA_BLUE = 0.114;

  /** The change for a canvas, of which only what is asked for need be measured. */
  Pointwise decideFrom(Statistics canvas);

  /** What an engine can measure. */
  interface Statistics {
    /** Of red, green and blue. */
    double[] means();

    /** As {@link OfHistogram#decide} takes it. */
    int[] histogram();
  }

  /** Decides from the mean of each channel. */
  non-sealed interface OfMeans extends Measure {
    Pointwise decide(double red, double green, double blue);

    @Override
    default Pointwise decideFrom(Statistics canvas) {
      double[] means = canvas.means();
      return decide(means[0], means[1], means[2]);
    }
  }

  /** Decides from how many pixels have each level. */
  non-sealed interface OfHistogram extends Measure {
    /** Takes 256 counts for red, then green's, then blue's. */
    Pointwise decide(int[] counts);

    @Override
    default Pointwise decideFrom(Statistics canvas) {
      return decide(canvas.histogram());
    }
  }

  @Override
  default <R> R accept(Visitor<R> visitor) {
    return visitor.measure(this);
  }
}
