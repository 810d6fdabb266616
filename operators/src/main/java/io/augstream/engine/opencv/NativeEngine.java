package io.augstream.engine.opencv;

import io.augstream.codec.ImageSource;
import io.augstream.codec.MatTurns;
import io.augstream.codec.PooledMat;
import io.augstream.codec.WholeDecoder;
import io.augstream.engine.Engine;
import io.augstream.engine.Rendering;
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
  private final OpenCvFilters filters = new OpenCvFilters();
  private final MatPools pools = new MatPools();
  private final PooledMat upright = pools.add();
  private final PrimitiveRunner runner =
      new PrimitiveRunner(new PrimitiveRunner.Tools(pools, filters));
  private final MatWriter writer = new MatWriter(pools);

  /** Loads OpenCV, so that a machine that can't run it finds out before the first image. */
  public NativeEngine() {
    upright.rgb(new Size(1, 1));
  }

  @Override
  public Decoding render(ImageSource source, List<Rendering> views) {
    try (PointerScope unused = new PointerScope()) {
      Mat picture;
      Decoding decoding = Decoding.NONE;
      if (source.picture() instanceof EncodedImage encoded) {
        long start = System.nanoTime();
        Mat stored =
            PooledMat.wrap(
                decoder.decode(encoded.bytes(), source.header()), source.header().stored());
        picture = MatTurns.turn(stored, source.header().orientation(), upright);
        decoding = new Decoding(DecodeRoute.WHOLE, System.nanoTime() - start);
      } else {
        RgbImage image = (RgbImage) source.picture();
        picture = upright.rgb(image.size(), image.pixels());
      }
      for (Rendering view : views) {
        Mat result = runner.run(picture, view.primitives(), view.partners());
        writer.write(result, view.output(), view.destination());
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
