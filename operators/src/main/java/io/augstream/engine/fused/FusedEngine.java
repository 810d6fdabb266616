package io.augstream.engine.fused;

import io.augstream.codec.ImageHeader;
import io.augstream.codec.WholeDecoder;
import io.augstream.codec.jpeg.BaselineJpeg;
import io.augstream.codec.jpeg.WindowDecoder;
import io.augstream.engine.Engine;
import io.augstream.engine.Rendering;
import io.augstream.engine.Source;
import io.augstream.engine.opencv.Filters;
import io.augstream.image.EncodedImage;
import io.augstream.image.Orientation;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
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
  private WindowDecoder windowDecoder = new WindowDecoder();
  private @Nullable Filters filters;

  /** Each view's plan, in words. */
  public static List<String> explain(Source source, List<List<Primitive>> views) {
    List<String> lines = new ArrayList<>();
    List<Plan> plans = plan(source.header(), views, baseline(source) != null);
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
    BaselineJpeg jpeg = baseline(source);
    List<Plan> plans = plan(source.header(), primitives, jpeg != null);
    if (!(source.picture() instanceof EncodedImage file)) {
      RgbImage image = (RgbImage) source.picture();
      if (views.size() > 1 || !RgbCopy.write(image, plans.get(0), views.get(0))) {
        run(rgb(ByteBuffer.wrap(image.pixels()), source), plans, views);
      }
      return Decoding.NONE;
    }
    try {
      long start = System.nanoTime();
      DecodeRoute route = DecodeRoute.WHOLE;
      Function<Rect, Stage> pixels;
      if (jpeg == null) {
        pixels = rgb(wholeDecoder.decode(file.bytes(), source.header()).createBuffer(), source);
      } else {
        route = windowDecoder.decode(jpeg, file.seekIndex(), hull(plans), plans.get(0).reduction());
        pixels = window -> new JpegStage(windowDecoder, window, scratch);
      }
      Decoding decoding = new Decoding(route, System.nanoTime() - start);
      run(pixels, plans, views);
      return decoding;
    } finally {
      wholeDecoder.trim();
      windowDecoder = windowDecoder.isBloated() ? new WindowDecoder() : windowDecoder;
    }
  }

  /** The source's headers, if the window decoder covers it. */
  private static @Nullable BaselineJpeg baseline(Source source) {
    BaselineJpeg jpeg =
        source.picture() instanceof EncodedImage file ? BaselineJpeg.read(file.bytes()) : null;
    return jpeg != null && jpeg.size().equals(source.header().stored()) ? jpeg : null;
  }

  private static Rect hull(List<Plan> plans) {
    Rect hull = Rect.EMPTY;
    for (Plan plan : plans) {
      hull = hull.hull(plan.window());
    }
    return hull;
  }

  private Function<Rect, Stage> rgb(ByteBuffer pixels, Source source) {
    return window -> new RgbStage(pixels, source.header().stored(), window, scratch);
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
