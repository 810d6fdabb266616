package io.augstream.cuda.render;

import io.augstream.cuda.decode.GpuDecoder;
import io.augstream.decoder.RgbRows;
import io.augstream.engine.opencv.OpenCvFilters;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Filter;
import io.augstream.sample.Output;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rare filters, which OpenCV runs on the host: the canvas goes there, and a window returns. */
final class HostFilters implements AutoCloseable {
  private final LaunchSchedule schedule;
  private final GpuDecoder returns;
  private final List<Trip> waiting = new ArrayList<>();

  /** OpenCV is loaded only once an image needs it. */
  private final OpenCvFilters filters = new OpenCvFilters();

  HostFilters(LaunchSchedule schedule) {
    this.schedule = schedule;
    returns = new GpuDecoder(schedule.stream);
  }

  PassResult add(LazyImage whole, Filter filter, Rect window) {
    Size size = whole.window().size();
    Trip trip = new Trip(schedule.stream.allocate(Output.RGB.bytes(size)), size, filter, window);
    whole.write(new KernelOutput(trip.address, Output.RGB));
    waiting.add(trip);
    return trip;
  }

  /** Starts the filtered windows on their way back, ahead of the sweeps that read them. */
  void send() {
    returns.launch();
  }

  /** Starts the copies of canvases whose sweeps have been launched. */
  void fetch() {
    for (Trip trip : waiting) {
      trip.fetched =
          schedule.stream.fetch(trip.address, Math.toIntExact(Output.RGB.bytes(trip.size)));
    }
    waiting.clear();
  }

  void clear() {
    returns.clear();
    waiting.clear();
  }

  @Override
  public void close() {
    filters.close();
  }

  private final class Trip implements PassResult {
    private final long address;
    private final Size size;
    private final Filter filter;
    private final Rect window;
    private @Nullable ByteBuffer fetched;

    Trip(long address, Size size, Filter filter, Rect window) {
      this.address = address;
      this.size = size;
      this.filter = filter;
      this.window = window;
    }

    @Override
    public @Nullable LazyImage resume() {
      if (fetched == null) {
        return null;
      }
      byte[] rgb = RgbImage.black(size).pixels();
      fetched.get(0, rgb);
      filters.apply(filter, rgb, rgb, size);
      return new LazyImage(
          schedule, DeviceView.of(returns.add(new RgbRows(ByteBuffer.wrap(rgb), size), window)));
    }
  }
}
