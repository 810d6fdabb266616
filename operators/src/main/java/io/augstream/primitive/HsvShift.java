package io.augstream.primitive;

import java.util.function.Function;

/**
 * Turns the hue, and maps saturation and value each by {@code gain * x + offset}, clipped to 0..1.
 * Gray has no hue, so it stays gray whatever the saturation's offset.
 *
 * @param turn in whole turns of the wheel; it wraps
 */
public record HsvShift(
    float turn, float saturationGain, float saturationOffset, float valueGain, float valueOffset)
    implements Pointwise {
  public static HsvShift hue(double turn) {
    return new HsvShift((float) turn, 1, 0, 1, 0);
  }

  /** The turn in 65,536ths of the wheel. */
  public int wheelSteps() {
    return (int) Math.round(turn * 65536.0);
  }

  public boolean turnsOnly() {
    return saturationGain == 1 && saturationOffset == 0 && valueGain == 1 && valueOffset == 0;
  }

  @Override
  public <R> R match(
      Function<ColorMatrix, R> matrix, Function<ToneCurve, R> curve, Function<HsvShift, R> shift) {
    return shift.apply(this);
  }
}
