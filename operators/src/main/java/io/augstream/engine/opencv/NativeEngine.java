package io.augstream.engine.opencv;

import io.augstream.codec.PooledMat;
import io.augstream.codec.Turns;
import io.augstream.codec.WholeDecoder;
import io.augstream.engine.Engine;
import io.augstream.engine.Rendering;
import io.augstream.engine.Source;
import io.augstream.image.EncodedImage;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.sample.DecodeRoute;
import java.util.List;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/** Decodes the whole image and runs the primitives one after another, all on OpenCV. */
public final class NativeEngine implements Engine {
  private final WholeDecoder decoder = new WholeDecoder();
  private final Filters filters = new Filters();
  private final Pools pools = new Pools();
  private final PooledMat upright = pools.add();
  private final Painter painter = new Painter(new Painter.Tools(pools, filters));
  private final TensorWriter writer = new TensorWriter(pools);

  /** Loads OpenCV, so that a machine that can't run it finds out before the first image. */
  public NativeEngine() {
    upright.rgb(new Size(1, 1));
  }

  @Override
  public Decoding render(Source source, List<Rendering> views) {
    try {
      Mat picture;
      Decoding decoding = Decoding.NONE;
      if (source.picture() instanceof EncodedImage encoded) {
        long start = System.nanoTime();
        Mat stored = decoder.decode(encoded.bytes(), source.header());
        picture = Turns.turn(stored, source.header().orientation(), upright);
        decoding = new Decoding(DecodeRoute.WHOLE, System.nanoTime() - start);
      } else {
        RgbImage image = (RgbImage) source.picture();
        picture = upright.rgb(image.size(), image.pixels());
      }
      for (Rendering view : views) {
        try (PointerScope unused = new PointerScope()) {
          Mat painted = painter.paint(picture, view.primitives(), view.partners());
          writer.write(painted, view.output(), view.destination());
        }
      }
      return decoding;
    } finally {
      decoder.trim();
      pools.trim();
    }
  }

  @Override
  public void close() {
    decoder.close();
    filters.close();
    pools.close();
  }
}
