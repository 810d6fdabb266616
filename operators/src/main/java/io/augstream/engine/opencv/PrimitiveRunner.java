package io.augstream.engine.opencv;

import static org.bytedeco.opencv.global.opencv_core.addWeighted;

import io.augstream.codec.PooledMat;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Blur;
import io.augstream.primitive.Convolution;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Filter;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Noise;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Patch;
import io.augstream.primitive.Pointwise;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Standalone;
import io.augstream.primitive.Warp;
import java.util.List;
import org.bytedeco.opencv.opencv_core.Mat;
import org.jspecify.annotations.Nullable;

/** Runs a list of primitives, each from one of two matrices to the other. */
final class PrimitiveRunner {
  private final Tools tools;
  private final PooledMat original;
  private final PooledMat partner;
  private PooledMat front;
  private PooledMat back;

  /** Whether the current picture is in {@link #front}, and not the caller's. */
  private boolean owned;

  /** Makes the layers of pastes. */
  private @Nullable PrimitiveRunner layerRunner;

  /** What a runner shares with those of its layers. None holds a picture between calls. */
  record Tools(
      MatPools pools, Warps warps, Resizes resizes, ColorChanges colors, OpenCvFilters filters) {
    Tools(MatPools pools, OpenCvFilters filters) {
      this(pools, new Warps(pools), new Resizes(pools), new ColorChanges(pools), filters);
    }
  }

  PrimitiveRunner(Tools tools) {
    this.tools = tools;
    original = tools.pools().add();
    partner = tools.pools().add();
    front = tools.pools().add();
    back = tools.pools().add();
  }

  /** The result, valid until the next call. The source is not changed, and may be returned. */
  Mat run(Mat source, List<Primitive> primitives, List<RgbImage> partners) {
    owned = false;
    Mat canvas = source;
    for (Primitive primitive : primitives) {
      Operations on = new Operations(canvas, partners);
      canvas =
          primitive.byKind(
              geometry -> geometry.match(on::warp, on::resize, on::displace),
              on::color,
              other -> other.accept(on));
    }
    return canvas;
  }

  /** Notes that the picture has moved to the other matrix. */
  private Mat swapped(Mat result) {
    PooledMat spare = front;
    front = back;
    back = spare;
    owned = true;
    return result;
  }

  /** What each primitive makes of one canvas. */
  private final class Operations implements Standalone.Visitor<Mat> {
    private final Mat canvas;
    private final Size size;
    private final List<RgbImage> partners;

    Operations(Mat canvas, List<RgbImage> partners) {
      this.canvas = canvas;
      this.partners = partners;
      size = Mats.size(canvas);
    }

    Mat warp(Warp warp) {
      Rect crop = Warps.plainCrop(warp, size);
      return crop != null
          ? Mats.window(canvas, crop)
          : swapped(tools.warps().warp(canvas, warp, back));
    }

    Mat resize(Resize resize) {
      return resize.canvas().equals(size)
          ? canvas
          : swapped(tools.resizes().resize(canvas, resize, back));
    }

    Mat color(Pointwise change) {
      return swapped(tools.colors().apply(canvas, change, back.rgb(size)));
    }

    @Override
    public Mat displace(Displace field) {
      return swapped(tools.warps().displace(canvas, field, back));
    }

    @Override
    public Mat measure(Measure measure) {
      return color(measure.decideFrom(new MatStatistics(canvas)));
    }

    @Override
    public Mat blur(Blur blur) {
      return swapped(Convolutions.blur(canvas, blur, back.rgb(size)));
    }

    @Override
    public Mat convolution(Convolution convolution) {
      return swapped(Convolutions.convolve(canvas, convolution, back.rgb(size)));
    }

    @Override
    public Mat filter(Filter filter) {
      tools.filters().apply(filter, canvas, back.rgb(size));
      return swapped(back.rgb(size));
    }

    @Override
    public Mat noise(Noise noise) {
      Mat result = writable();
      ColorChanges.addNoise(result, noise);
      return result;
    }

    @Override
    public Mat patch(Patch patch) {
      Mat result = writable();
      Rect area = patch.area().intersection(size.bounds());
      if (!area.isEmpty()) {
        Mats.window(result, area).put(Mats.scalar(patch.fill()));
      }
      return result;
    }

    @Override
    public Mat paste(Paste paste) {
      Mat result = writable();
      if (layerRunner == null) {
        layerRunner = new PrimitiveRunner(tools);
      }
      if (paste.pastesItself()) {
        result.copyTo(original.rgb(size));
      }
      for (Paste.Layer layer : paste.layers()) {
        RgbImage other = layer.partner() == Paste.Layer.SELF ? null : partners.get(layer.partner());
        Mat source = other == null ? original.rgb(size) : partner.rgb(other.size(), other.pixels());
        Mat picture = layerRunner.run(source, layer.primitives(), partners);
        Rect covered =
            Mats.size(picture).bounds().shifted(layer.x(), layer.y()).intersection(size.bounds());
        if (covered.isEmpty()) {
          continue;
        }
        Mat over = Mats.window(picture, covered.shifted(-layer.x(), -layer.y()));
        Mat under = Mats.window(result, covered);
        if (layer.opacity() >= 1) {
          over.copyTo(under);
        } else {
          addWeighted(over, layer.opacity(), under, 1 - layer.opacity(), 0, under);
        }
      }
      return result;
    }

    private Mat writable() {
      if (owned) {
        return canvas;
      }
      canvas.copyTo(back.rgb(size));
      return swapped(back.rgb(size));
    }
  }
}
