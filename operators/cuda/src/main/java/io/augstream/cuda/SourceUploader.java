package io.augstream.cuda;

import io.augstream.codec.ImageSource;
import io.augstream.cuda.decode.DecodedImage;
import io.augstream.cuda.decode.GpuDecoder;
import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.DeviceImage;
import io.augstream.decoder.Decoder;
import io.augstream.decoder.JpegDecoder;
import io.augstream.decoder.PlannedImage;
import io.augstream.decoder.RgbRows;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import java.util.IdentityHashMap;
import java.util.Map;

/** Gets one stream's pictures to the GPU, each by the cheapest way that it allows. */
final class SourceUploader {
  private final GpuDecoder decoder;

  private final Map<RgbImage, DeviceImage> resident;
  private final IdentityHashMap<RgbImage, DeviceImage> uploaded = new IdentityHashMap<>();

  /** Takes the pictures that are on the GPU for good. */
  SourceUploader(CudaStream stream, Map<RgbImage, DeviceImage> resident) {
    decoder = new GpuDecoder(stream);

    this.resident = resident;
  }

  /**
   * The window that the plans read.
   *
   * @param trustIndex whether to leave it to the GPU to find out that a seek index is wrong
   * @throws BadSampleException if the source can't be decoded
   */
  DecodedImage add(ImageSource source, PlannedImage planned, boolean trustIndex) {
    Rect window = planned.window();
    if (planned.image() instanceof JpegDecoder.Baseline file) {
      return decoder.add(file.jpeg(), file.seekIndex(), window, planned.reduction(), trustIndex);
    }
    DeviceImage there = source.picture() instanceof RgbImage image ? resident.get(image) : null;
    Decoder.Window decoded = planned.decode();
    return DecodedImage.sound(
        there != null ? there : decoder.add(decoded.rows(), window), decoded.route());
  }

  /** All of a picture, which is uploaded once however many views paste it. */
  DeviceImage whole(RgbImage image) {
    return uploaded.computeIfAbsent(
        image, absent -> decoder.add(RgbRows.of(image), image.size().bounds()));
  }

  void launch() {
    decoder.launch();
  }

  void clear() {
    decoder.clear();
    uploaded.clear();
  }
}
