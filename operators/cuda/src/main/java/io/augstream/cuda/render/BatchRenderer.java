package io.augstream.cuda.render;

import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.DeviceImage;
import io.augstream.plan.Plan;
import io.augstream.sample.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Paints one stream's views, for one batch after another. The number of launches and round trips
 * follows the longest plan, and not the number of views. After any exception the batch is lost, and
 * must be cleared.
 */
public final class BatchRenderer implements AutoCloseable {
  private final LaunchSchedule schedule;
  private final BatchContext context;

  /** The views that wait for a round trip. */
  private final List<View> waiting = new ArrayList<>();

  /** Whether they have had it. */
  private boolean fetched;

  private record View(PlanExecution execution, KernelOutput sink) {
    boolean finish() {
      LazyImage last = execution.advance();
      if (last != null) {
        last.write(sink);
      }
      return last != null;
    }
  }

  public BatchRenderer(CudaStream stream) {
    schedule = new LaunchSchedule(stream);
    context = new BatchContext(schedule, new Measurements(schedule), new HostFilters(schedule));
  }

  /**
   * Adds a view. All are added before the first {@link #advance}.
   *
   * @param source covers at least the plan's window, and is only read
   * @param partners gives whole pictures; it is called only from here
   * @param destination the tensor's address on the GPU
   */
  public void add(
      DeviceImage source,
      Plan plan,
      Function<Integer, DeviceImage> partners,
      Output output,
      long destination) {
    PlanExecution execution =
        new PlanExecution(context, DeviceView.of(source), plan, PartnerImages.of(plan, partners));
    View view = new View(execution, new KernelOutput(destination, output));
    if (!view.finish()) {
      waiting.add(view);
    }
  }

  /**
   * Launches all that it can.
   *
   * @return whether the host must decide something first: await the stream, and call this again
   * @throws io.augstream.sample.BadSampleException if a filter can't take some view's canvas
   */
  public boolean advance() {
    if (fetched) {
      waiting.removeIf(View::finish);
      context.filters().send();
    }
    schedule.launch();
    context.measurements().launch();
    context.filters().fetch();
    fetched = !waiting.isEmpty();
    return fetched;
  }

  /** Forgets the batch, finished or not. */
  public void clear() {
    schedule.clear();
    context.measurements().clear();
    context.filters().clear();
    waiting.clear();
    fetched = false;
  }

  @Override
  public void close() {
    context.filters().close();
  }
}
