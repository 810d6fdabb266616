package io.augstream.cuda.decode;

import io.augstream.codec.jpeg.BaselineJpeg;
import io.augstream.codec.jpeg.Coverage;
import io.augstream.codec.jpeg.RunFinder;
import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.DeviceImage;
import io.augstream.decoder.Decoder;
import io.augstream.decoder.RgbRows;
import io.augstream.image.Bytes;
import io.augstream.image.Raster;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.sample.DecodeRoute;
import org.jspecify.annotations.Nullable;

/** One stream's sources, batch after batch. No argument is read after its call has returned. */
public final class GpuDecoder {
  private final CudaStream stream;
  private final RunTable runs = new RunTable();
  private final RunFinder finder = new RunFinder(runs);
  private final EntropyDecoder coefficients;
  private final InverseTransforms planes;
  private final RgbUploads uploads;

  public GpuDecoder(CudaStream stream) {
    this.stream = stream;
    coefficients = new EntropyDecoder(stream);
    planes = new InverseTransforms(stream);
    uploads = new RgbUploads(stream);
  }

  /**
   * As {@link WindowDecoder#decode}.
   *
   * @param trustIndex whether the host reads no code of a file with an index. Only then, and only
   *     by a forged index, can the result be {@linkplain DecodedImage#isSound unsound}.
   * @throws BadSampleException if the file is cut short or damaged; the batch is none the worse
   */
  public DecodedImage add(
      BaselineJpeg jpeg, @Nullable Bytes index, Rect window, int reduction, boolean trustIndex) {
    requireWithin(jpeg.size().reduced(reduction), window);
    Coverage coverage = Coverage.of(jpeg, window, reduction);
    boolean listed = trustIndex && index != null && finder.list(jpeg, index, coverage.mcus());
    DecodeRoute route = listed ? DecodeRoute.INDEXED : finder.walk(jpeg, index, coverage.mcus());
    return stage(jpeg, coverage, window, route);
  }

  /** A window of a picture that the host has decoded. */
  public DeviceImage add(Decoder.Rows rows, Rect window) {
    if (rows instanceof RgbRows whole) { // uploaded at three bytes a pixel
      requireWithin(whole.size(), window);
      DeviceImage image = allocate(window);
      if (!window.isEmpty()) {
        uploads.add(whole.rgb(), whole.size(), window, image.address());
      }
      return image;
    }
    int[] pixels = new int[Math.toIntExact(window.pixels() + Raster.SLACK)];
    rows.read(window, pixels, 0);
    CudaStream.Upload upload = stream.stage(Math.multiplyExact(Integer.BYTES, pixels.length));
    upload.bytes().asIntBuffer().put(pixels);
    return new DeviceImage(upload.address(), window.width(), window);
  }

  /** Starts all that was added since the last launch. */
  public void launch() {
    coefficients.launch();
    planes.launch();
    uploads.launch();
  }

  /** Forgets the batch. It goes with every reset of the stream. */
  public void clear() {
    coefficients.clear();
    planes.clear();
    uploads.clear();
    finder.trim();
  }

  private DecodedImage stage(BaselineJpeg jpeg, Coverage coverage, Rect window, DecodeRoute route) {
    DeviceImage image = allocate(window);
    if (coverage.mcus().isEmpty()) {
      return DecodedImage.sound(image, route);
    }
    EntropyDecoder.Job job = coefficients.add(runs, coverage, jpeg.blocksPerMcu());
    if (!window.isEmpty()) {
      planes.add(job.blocks, jpeg.blocksPerMcu(), coverage, window, image.address());
    }
    return new DecodedImage(image, route, job::isSound);
  }

  private DeviceImage allocate(Rect window) {
    long pixels = Math.max(1, window.pixels());
    return new DeviceImage(stream.allocate(Integer.BYTES * pixels), window.width(), window);
  }

  /** The kernels rely on this to stay within their planes. */
  private static void requireWithin(Size size, Rect window) {
    if (!window.isEmpty() && !size.bounds().contains(window)) {
      throw new IllegalArgumentException(window + " is not within " + size);
    }
  }
}
