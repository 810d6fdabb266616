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
import io.augstream.primitive.Warp;
import java.util.List;
import org.bytedeco.opencv.opencv_core.Mat;
import org.jspecify.annotations.Nullable;

/** Runs a list of primitives, each from one of two canvases to the other. */
final class PrimitiveRunner {
  private final Tools tools;
  private final PooledMat original;
  private final PooledMat partner;
  private PooledMat front;
  private PooledMat back;

  /** Whether the current picture is in {@link #front}, and not the caller's. */
  private boolean owned;

  /** Paints the layers of pastes. */
  private @Nullable PrimitiveRunner layerRunner;

  PrimitiveRunner(Tools tools) {
    this.tools = tools;
    original = tools.pools().add();
    partner = tools.pools().add();
    front = tools.pools().add();
    back = tools.pools().add();
  }

  /** The result, valid until the next call. The source is not changed, and may be returned. */
  Mat paint(Mat source, List<Primitive> primitives, List<RgbImage> partners) {
    owned = false;
    Mat canvas = source;
    for (Primitive primitive : primitives) {
      canvas = apply(canvas, primitive, partners);
    }
    return canvas;
  }

  private Mat apply(Mat canvas, Primitive primitive, List<RgbImage> partners) {
    Size size = Mats.size(canvas);
    if (primitive instanceof Warp warp) {
      Rect crop = Warps.plainCrop(warp, size);
      return crop != null
          ? Mats.window(canvas, crop)
          : swapped(tools.warps().warp(canvas, warp, back));
    } else if (primitive instanceof Resize resize) {
      return resize.canvas().equals(size)
          ? canvas
          : swapped(tools.resizes().resize(canvas, resize, back));
    } else if (primitive instanceof Displace field) {
      return swapped(tools.warps().displace(canvas, field, back));
    } else if (primitive instanceof Measure measure) {
      return apply(canvas, ColorChanges.decide(canvas, measure), partners);
    } else if (primitive instanceof Patch patch) {
      return patch(writable(canvas), patch);
    } else if (primitive instanceof Noise noise) {
      Mat noisy = writable(canvas);
      ColorChanges.addNoise(noisy, noise);
      return noisy;
    } else if (primitive instanceof Paste paste) {
      return paste(writable(canvas), paste, partners);
    }
    Mat result = back.rgb(size);
    if (primitive instanceof Pointwise change) {
      tools.colors().apply(canvas, change, result);
    } else if (primitive instanceof Blur blur) {
      Convolutions.blur(canvas, blur, result);
    } else if (primitive instanceof Convolution convolution) {
      Convolutions.convolve(canvas, convolution, result);
    } else {
      tools.filters().apply((Filter) primitive, canvas, result);
    }
    return swapped(result);
  }

  private static Mat patch(Mat canvas, Patch patch) {
    Rect area = patch.area().intersection(Mats.size(canvas).bounds());
    if (!area.isEmpty()) {
      Mats.window(canvas, area).put(Mats.scalar(patch.fill()));
    }
    return canvas;
  }

  private Mat paste(Mat canvas, Paste paste, List<RgbImage> partners) {
    if (layerRunner == null) {
      layerRunner = new PrimitiveRunner(tools);
    }
    Size size = Mats.size(canvas);
    if (paste.layers().stream().anyMatch(layer -> layer.partner() == Paste.Layer.SELF)) {
      canvas.copyTo(original.rgb(size));
    }
    for (Paste.Layer layer : paste.layers()) {
      RgbImage other = layer.partner() == Paste.Layer.SELF ? null : partners.get(layer.partner());
      Mat source = other == null ? original.rgb(size) : partner.rgb(other.size(), other.pixels());
      Mat picture = layerRunner.paint(source, layer.primitives(), partners);
      Rect covered =
          Mats.size(picture).bounds().shifted(layer.x(), layer.y()).intersection(size.bounds());
      if (covered.isEmpty()) {
        continue;
      }
      Mat over = Mats.window(picture, covered.shifted(-layer.x(), -layer.y()));
      Mat under = Mats.window(canvas, covered);
      if (layer.opacity() >= 1) {
        over.copyTo(under);
      } else {
        addWeighted(over, layer.opacity(), under, 1 - layer.opacity(), 0, under);
      }
    }
    return canvas;
  }

  private Mat writable(Mat canvas) {
    if (owned) {
      return canvas;
    }
    Mat copy = back.rgb(Mats.size(canvas));
    canvas.copyTo(copy);
    return swapped(copy);
  }

  /** Notes that the picture has moved to the other canvas. */
  private Mat swapped(Mat result) {
    PooledMat spare = front;
    front = back;
    back = spare;
    owned = true;
    return result;
  }

  /** What a runner shares with its assistants. None holds a picture between calls. */
  record Tools(
      MatPools pools, Warps warps, Resizes resizes, ColorChanges colors, OpenCvFilters filters) {
    Tools(MatPools pools, OpenCvFilters filters) {
      this(pools, new Warps(pools), new Resizes(pools), new ColorChanges(pools), filters);
    }
  }
}
