package io.augstream.step;

/** The real numbers from {@code low} to {@code high}, which may be equal. */
public record Range(double low, double high) {
  public double uniform(Draw draw) {
    return draw.uniform(low, high);
  }

  /** The range of the logarithms: draw from it, then take the exponential. */
  public Range log() {
    return new Range(StrictMath.log(low), StrictMath.log(high));
  }
}
