package io.augstream.step;

/** The whole numbers from {@code low} to {@code high}, both included. */
public record IntRange(int low, int high) {
  public int uniform(Draw draw) {
    return draw.integer(low, high);
  }
}
