package io.augstream.cuda.render;

import io.augstream.image.Rect;
import io.augstream.plan.ResizePass;
import io.augstream.primitive.Blur;
import java.nio.ByteBuffer;

/** A resize or a blur. */
record SeparableKernel(FilterWeights across, FilterWeights down) implements PixelKernel {
  /** One sweep filters each column again for every pixel that reads it, which pays up to here. */
  private static final int MOST_TAPS_AT_ONCE = 12;

  static LazyImage resize(LaunchSchedule schedule, LazyImage source, ResizePass pass, Rect window) {
    FilterWeights across = FilterWeights.of(schedule, pass.across(), window.x(), window.width());
    FilterWeights down = FilterWeights.of(schedule, pass.down(), window.y(), window.height());
    return filter(schedule, source, across, down, window);
  }

  static LazyImage blur(LaunchSchedule schedule, LazyImage source, Blur blur, Rect window) {
    FilterWeights across = FilterWeights.of(schedule.stream, blur.horizontal());
    return filter(
        schedule, source, across, FilterWeights.of(schedule.stream, blur.vertical()), window);
  }

  private static LazyImage filter(
      LaunchSchedule schedule,
      LazyImage source,
      FilterWeights across,
      FilterWeights down,
      Rect window) {
    Rect read = source.window();
    Rect between = new Rect(read.x(), window.y(), read.width(), window.height());
    // A wide input made tall would take far more memory between two sweeps than before or after.
    if ((long) across.count() * down.count() <= MOST_TAPS_AT_ONCE
        || between.pixels() > 4 * (read.pixels() + window.pixels())) {
      return new LazyImage(schedule, source.asInput(), new SeparableKernel(across, down), window);
    }
    LazyImage columns =
        new LazyImage(
            schedule, source.asInput(), new SeparableKernel(FilterWeights.NONE, down), between);
    return new LazyImage(
        schedule, columns.asInput(), new SeparableKernel(across, FilterWeights.NONE), window);
  }

  @Override
  public KernelFunction function() {
    return KernelFunction.SEPARABLE;
  }

  @Override
  public void put(ByteBuffer job) {
    across.put(job);
    down.put(job);
  }
}
