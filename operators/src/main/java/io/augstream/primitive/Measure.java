package io.augstream.primitive;

/**
 * Measures the whole canvas as it is at this point, then applies the color change decided from
 * that. Implement a variant as a record, so that equal draws compare equal.
 */
public sealed interface Measure extends Primitive {
  double LUMA_RED = 0.2989;
  double LUMA_GREEN = 0.587;
  double LUMA_BLUE = 0.114;

  /** Decides from the mean of each channel. */
  non-sealed interface OfMeans extends Measure {
    Pointwise decide(double red, double green, double blue);
  }

  /** Decides from how many pixels have each level. */
  non-sealed interface OfHistogram extends Measure {
    /** Takes 256 counts for red, then green's, then blue's. */
    Pointwise decide(int[] counts);
  }
}
