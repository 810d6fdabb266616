package io.augstream.codec;

import io.augstream.image.Bytes;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import java.util.function.BiFunction;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;
import org.jspecify.annotations.Nullable;

/**
 * The numbers in a mask file, as stored and unscaled.
 *
 * @param values one channel of gray levels or palette indices; or blue, green, red and maybe alpha
 * @param palette each index's color as 0xRRGGBB, if the values are indices
 */
record MaskSamples(Mat values, int @Nullable [] palette) {
  static MaskSamples of(Mat values) {
    return new MaskSamples(values, null);
  }

  /** Reads a mask's header, and words any rejection as the mask's. */
  static ImageHeader header(Bytes file, Limits limits) {
    try {
      ImageHeader header = ImageHeaders.read(file, limits);
      if (header.format() == ImageFormat.JPEG) {
        throw lossy("a JPEG");
      }
      return header;
    } catch (BadSampleException cause) {
      throw inMask(cause);
    }
  }

  /** Lends a mask's samples to the function, and words any rejection as the mask's. */
  static <T> T read(Bytes file, Limits limits, BiFunction<ImageHeader, MaskSamples, T> use) {
    ImageHeader header = header(file, limits);
    OpenCv.load();
    try (OpenCvReader reader = new OpenCvReader();
        PointerScope unused = new PointerScope()) {
      return use.apply(header, ImageHeaders.parse(file).decodeMask(reader, header.stored()));
    } catch (BadSampleException cause) {
      throw inMask(cause);
    }
  }

  static BadSampleException lossy(String kind) {
    return new BadSampleException(
        Fault.BAD_TARGETS,
        "it is %s whose coding is lossy, which changes class ids; export the masks again as PNG"
            .formatted(kind));
  }

  private static BadSampleException inMask(BadSampleException cause) {
    return new BadSampleException(
        cause.fault() == Fault.TOO_LARGE ? Fault.TOO_LARGE : Fault.BAD_TARGETS,
        "in the mask: " + cause.reason());
  }
}
