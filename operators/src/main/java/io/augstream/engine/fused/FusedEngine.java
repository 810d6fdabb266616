package io.augstream.engine.fused;

import io.augstream.codec.ImageSource;
import io.augstream.codec.WholeDecoder;
import io.augstream.codec.jpeg.BaselineJpeg;
import io.augstream.codec.jpeg.WindowDecoder;
import io.augstream.engine.Engine;
import io.augstream.engine.Rendering;
import io.augstream.engine.opencv.OpenCvFilters;
import io.augstream.image.EncodedImage;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.plan.Plan;
import io.augstream.plan.ViewPlans;
import io.augstream.sample.DecodeRoute;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;

/** Plans each view, decodes the window that the plans read, and runs them on vector kernels. */
public final class FusedEngine implements Engine {
  private final Scratch scratch = new Scratch();
  private final WholeDecoder wholeDecoder = new WholeDecoder();
  private WindowDecoder windowDecoder = new WindowDecoder();
  private final OpenCvFilters filters = new OpenCvFilters();

  @Override
  public Decoding render(ImageSource source, List<Rendering> views) {
    ViewPlans planned = ViewPlans.of(source, views);
    BaselineJpeg jpeg = planned.jpeg();
    List<Plan> plans = planned.plans();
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
        pixels = rgb(wholeDecoder.pixels(file.bytes(), source.header()), source);
      } else {
        route = windowDecoder.decode(jpeg, file.seekIndex(), planned.window(), planned.reduction());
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

  private Function<Rect, Stage> rgb(ByteBuffer pixels, ImageSource source) {
    return window -> new RgbStage(pixels, source.header().stored(), window, scratch);
  }

  private void run(Function<Rect, Stage> source, List<Plan> plans, List<Rendering> views) {
    for (int i = 0; i < views.size(); i++) {
      Rendering view = views.get(i);
      Plan plan = plans.get(i);
      try {
        Stage last =
            new StageBuilder(scratch, filters, view.partners())
                .chain(source.apply(plan.window()), plan);
        StripWriter.write(last, view.output(), view.destination());
      } finally {
        scratch.reset();
      }
    }
  }

  @Override
  public void close() {
    wholeDecoder.close();
    filters.close();
  }
}
