package io.augstream.engine.fused;

import io.augstream.codec.ImageHeader;
import io.augstream.codec.WholeDecoder;
import io.augstream.engine.Engine;
import io.augstream.engine.Rendering;
import io.augstream.engine.Source;
import io.augstream.engine.opencv.Filters;
import io.augstream.image.EncodedImage;
import io.augstream.image.Orientation;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.plan.Plan;
import io.augstream.plan.Planner;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Warp;
import io.augstream.sample.DecodeRoute;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans each view, decodes the window that the plans read, and runs them on vector kernels. */
public final class FusedEngine implements Engine {
  private final Scratch scratch = new Scratch();
  private final WholeDecoder wholeDecoder = new WholeDecoder();
  private @Nullable Filters filters;

  /** Each view's plan, in words. */
  public static List<String> explain(Source source, List<List<Primitive>> views) {
    List<String> lines = new ArrayList<>();
    List<Plan> plans = plan(source.header(), views, false);
    for (int view = 0; view < plans.size(); view++) {
      String prefix = plans.size() == 1 ? "" : "view " + view + ": ";
      plans.get(view).describe().forEach(line -> lines.add(prefix + line));
    }
    return lines;
  }

  @Override
  public Decoding render(Source source, List<Rendering> views) {
    List<List<Primitive>> primitives = new ArrayList<>(views.size());
    for (Rendering view : views) {
      primitives.add(view.primitives());
    }
    List<Plan> plans = plan(source.header(), primitives, false);
    Size size = source.header().stored();
    Decoding decoding = Decoding.NONE;
    ByteBuffer rgb;
    if (source.picture() instanceof EncodedImage file) {
      long start = System.nanoTime();
      rgb = wholeDecoder.decode(file.bytes(), source.header()).createBuffer();
      decoding = new Decoding(DecodeRoute.WHOLE, System.nanoTime() - start);
    } else {
      rgb = ByteBuffer.wrap(((RgbImage) source.picture()).pixels());
    }
    run(window -> new RgbStage(rgb, size, window, scratch), plans, views);
    wholeDecoder.trim();
    return decoding;
  }

  private void run(Function<Rect, Stage> source, List<Plan> plans, List<Rendering> views) {
    for (int i = 0; i < views.size(); i++) {
      Rendering view = views.get(i);
      Plan plan = plans.get(i);
      try {
        Stage last =
            new Stages(scratch, this::filters, view.partners())
                .chain(source.apply(plan.window()), plan);
        TensorWriter.write(last, view.output(), view.destination());
      } finally {
        scratch.reset();
      }
    }
  }

  private static List<Plan> plan(
      ImageHeader header, List<List<Primitive>> views, boolean mayReduce) {
    if (header.orientation() == Orientation.UPRIGHT) {
      return Planner.plan(header.stored(), views, mayReduce);
    }
    Warp turn = Warp.turn(header.orientation(), header.stored());
    List<List<Primitive>> turned =
        views.stream().map(view -> Stream.concat(Stream.of(turn), view.stream()).toList()).toList();
    return Planner.plan(header.stored(), turned, mayReduce);
  }

  /** OpenCV is loaded only once an image needs it. */
  private Filters filters() {
    if (filters == null) {
      filters = new Filters();
    }
    return filters;
  }

  @Override
  public void close() {
    wholeDecoder.close();
    if (filters != null) {
      filters.close();
    }
  }
}
