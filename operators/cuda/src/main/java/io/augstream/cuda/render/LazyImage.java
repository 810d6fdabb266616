package io.augstream.cuda.render;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.plan.MovePass;
import io.augstream.primitive.Noise;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Patch;
import io.augstream.primitive.Pointwise;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A window of a canvas that is not made yet. It takes in all that one sweep can do. */
final class LazyImage {
  /** Of a column, for each thread; {@code ROWS} in the kernels. */
  private static final int ROWS = 4;

  private final LaunchSchedule schedule;
  private final KernelInput input;
  private final @Nullable PixelKernel kernel;

  /** The window that the kernel makes, or that is copied if there is none. */
  private final Rect swept;

  private final Epilogue epilogue = new Epilogue();

  /** The same pixels, after any moves. */
  private Rect window;

  private Placement placement;
  private boolean moved;
  private int round;

  LazyImage(LaunchSchedule schedule, KernelInput input, @Nullable PixelKernel kernel, Rect window) {
    this.schedule = schedule;
    this.input = input;
    this.kernel = kernel;
    this.swept = window;
    this.window = window;
    placement = Placement.of(window);
    round = input.region().ready();
  }

  /** Pixels that are there already. */
  LazyImage(LaunchSchedule schedule, DeviceView region) {
    this(schedule, KernelInput.of(region), null, region.window());
  }

  Rect window() {
    return window;
  }

  /** A window of the canvas after a move. This image must not be used again. */
  LazyImage move(MovePass move, Size canvas, Rect result) {
    if (!move.origin(result).equals(window)) {
      return new LazyImage(schedule, new KernelInput(region(), move, canvas), null, result);
    }
    if (isMade()) {
      return new LazyImage(schedule, input.region().moved(move, result));
    }
    placement = placement.then(move);
    window = result;
    moved = true;
    return this;
  }

  void color(Pointwise change) {
    epilogue.color(change);
  }

  void patch(Patch patch) {
    epilogue.patch(placement, patch.area().intersection(window), patch.fill());
  }

  void noise(Noise noise) {
    epilogue.noise(placement, noise.area().intersection(window), noise);
  }

  void layer(DeviceView picture, Paste.Layer layer) {
    epilogue.layer(placement, picture, layer);
    round = Math.max(round, picture.ready());
  }

  /** These pixels for a kernel to read; they are made only if it can't read them as they are. */
  KernelInput asInput() {
    return isUntouched() ? input : KernelInput.of(region());
  }

  /** These pixels in memory. */
  DeviceView region() {
    if (isMade()) {
      return input.region();
    }
    long address = schedule.stream.allocate(4 * window.pixels());
    write(new KernelOutput(address, null));
    return new DeviceView(address, 1, window.width(), window, schedule.open(round) + 1);
  }

  void write(KernelOutput sink) {
    int threads = Math.multiplyExact(swept.width(), (swept.height() + ROWS - 1) / ROWS);
    ByteBuffer job =
        schedule.add(kernel == null ? KernelFunction.COPY : kernel.function(), round, threads);
    input.put(job);
    put(job, swept);
    epilogue.put(job, schedule.stream);
    job.putInt(threads);
    sink.put(job, window, placement);
    if (kernel != null) {
      kernel.put(job);
    }
  }

  static ByteBuffer put(ByteBuffer job, Rect rect) {
    return job.putInt(rect.x()).putInt(rect.y()).putInt(rect.width()).putInt(rect.height());
  }

  private boolean isUntouched() {
    return kernel == null && !moved && epilogue.isEmpty();
  }

  private boolean isMade() {
    return isUntouched() && input.isPlain();
  }
}
