package io.augstream.cuda.render;

import io.augstream.image.Rect;
import io.augstream.primitive.Measure;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The canvases that wait to be measured. All share one launch, and one copy back. */
final class Measurements {
  /** Of a column, for each thread. */
  private static final int ROWS = 64;

  private static final int COUNTS = 768;

  private final LaunchSchedule schedule;
  private final List<Measurement> waiting = new ArrayList<>();
  private int bytes;

  Measurements(LaunchSchedule schedule) {
    this.schedule = schedule;
  }

  /** Measures a whole canvas, and then changes a window of it as the measure decides. */
  PassResult add(DeviceView whole, Measure measure, Rect window) {
    Measurement measurement = new Measurement(whole, measure, window, bytes);
    waiting.add(measurement);
    bytes += measure instanceof Measure.OfMeans ? 3 * Long.BYTES : COUNTS * Integer.BYTES;
    return measurement;
  }

  /** Launches, after everything that has been scheduled, and starts the copy. */
  void launch() {
    if (waiting.isEmpty()) {
      return;
    }
    long totals = schedule.stream.allocate(bytes);
    schedule.stream.zero(totals, bytes);
    for (Measurement measurement : waiting) {
      measurement.schedule(totals);
    }
    schedule.launch();
    ByteBuffer fetched = schedule.stream.fetch(totals, bytes).order(ByteOrder.LITTLE_ENDIAN);
    for (Measurement measurement : waiting) {
      measurement.fetched = fetched;
    }
    clear();
  }

  void clear() {
    waiting.clear();
    bytes = 0;
  }

  private final class Measurement implements PassResult, Measure.Statistics {
    private final DeviceView whole;
    private final Measure measure;
    private final Rect window;
    private final int offset;
    private @Nullable ByteBuffer fetched;

    Measurement(DeviceView whole, Measure measure, Rect window, int offset) {
      this.whole = whole;
      this.measure = measure;
      this.window = window;
      this.offset = offset;
    }

    void schedule(long totals) {
      Rect area = whole.window();
      int threads = area.width() * ((area.height() - 1) / ROWS + 1);
      ByteBuffer job = schedule.add(KernelFunction.MEASURE, whole.ready(), threads);
      whole.put(job);
      job.putLong(totals + offset).putInt(area.width()).putInt(area.height()).putInt(ROWS);
      job.putInt(measure instanceof Measure.OfMeans ? 0 : 1).putInt(threads);
    }

    @Override
    public @Nullable LazyImage resume() {
      if (fetched == null) {
        return null;
      }
      LazyImage image = new LazyImage(schedule, whole.within(window));
      image.color(measure.decideFrom(this));
      return image;
    }

    @Override
    public double[] means() {
      double[] means = new double[3];
      double pixels = (double) whole.window().pixels();
      Arrays.setAll(means, i -> Objects.requireNonNull(fetched).getLong(offset + 8 * i) / pixels);
      return means;
    }

    @Override
    public int[] histogram() {
      int[] counts = new int[COUNTS];
      Objects.requireNonNull(fetched).position(offset).asIntBuffer().get(counts);
      return counts;
    }
  }
}
