package io.augstream.engine.opencv;

import static org.bytedeco.opencv.global.opencv_core.CV_8UC1;
import static org.bytedeco.opencv.global.opencv_core.extractChannel;
import static org.bytedeco.opencv.global.opencv_core.insertChannel;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_COLOR_RGB;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_JPEG_QUALITY;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imdecode;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imencode;
import static org.bytedeco.opencv.global.opencv_imgproc.COLOR_Lab2RGB;
import static org.bytedeco.opencv.global.opencv_imgproc.COLOR_RGB2BGR;
import static org.bytedeco.opencv.global.opencv_imgproc.COLOR_RGB2Lab;
import static org.bytedeco.opencv.global.opencv_imgproc.createCLAHE;
import static org.bytedeco.opencv.global.opencv_imgproc.cvtColor;
import static org.bytedeco.opencv.global.opencv_imgproc.medianBlur;

import io.augstream.codec.PooledMat;
import io.augstream.image.Size;
import io.augstream.primitive.Filter;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * The whole-canvas filters that every CPU engine leaves to OpenCV, which is loaded at the first
 * call. It owns native memory, so each thread needs its own.
 */
public final class OpenCvFilters implements AutoCloseable {
  private static final int MAX_JPEG_SIDE = 65_500;

  private final MatPools pools = new MatPools();
  private final PooledMat input = pools.add();
  private final PooledMat output = pools.add();
  private final PooledMat converted = pools.add();
  private final PooledMat lightness = pools.add();

  /** Filters the picture at one array's start into another's, which may be the same. */
  public void apply(Filter filter, byte[] rgb, byte[] result, Size size) {
    apply(filter, input.rgb(size, rgb), output.rgb(size));
    output.bytes(0).get(result, 0, Math.toIntExact(3 * size.pixels()));
    pools.trim();
  }

  void apply(Filter filter, Mat source, Mat result) {
    try (PointerScope unused = new PointerScope()) {
      filter.match(
          median -> median(source, median, result),
          clahe -> equalize(source, clahe, result),
          jpeg -> compress(source, jpeg, result));
    }
    converted.trim();
    lightness.trim();
  }

  private static Mat median(Mat source, Filter.Median median, Mat result) {
    medianBlur(source, result, median.side());
    return result;
  }

  private Mat equalize(Mat source, Filter.Clahe clahe, Mat result) {
    Mat lab = converted.rgb(Mats.size(source));
    Mat plane = lightness.shaped(source.rows(), source.cols(), CV_8UC1);
    cvtColor(source, lab, COLOR_RGB2Lab);
    extractChannel(lab, plane, 0);
    createCLAHE(clahe.clipLimit(), Mats.extent(clahe.columns(), clahe.rows())).apply(plane, plane);
    insertChannel(plane, lab, 0);
    cvtColor(lab, result, COLOR_Lab2RGB);
    return result;
  }

  private Mat compress(Mat source, Filter.Jpeg jpeg, Mat result) {
    Size size = Mats.size(source);
    if (Math.max(size.width(), size.height()) > MAX_JPEG_SIDE) {
      throw new BadSampleException(
          Fault.UNFIT,
          "a JPEG holds " + MAX_JPEG_SIDE + " pixels a side, but the canvas is " + size);
    }
    Mat bgr = converted.rgb(size);
    cvtColor(source, bgr, COLOR_RGB2BGR);
    BytePointer file = new BytePointer();
    IntPointer settings = new IntPointer(IMWRITE_JPEG_QUALITY, jpeg.quality());
    if (!imencode(new BytePointer(".jpg"), bgr, file, settings)
        || imdecode(new Mat(file, false), IMREAD_COLOR_RGB, result).empty()) {
      throw new IllegalStateException("OpenCV could not save and open a JPEG of " + size);
    }
    return result;
  }

  @Override
  public void close() {
    pools.close();
  }
}
