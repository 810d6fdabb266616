package io.augstream.cuda;

import io.augstream.codec.ImageSource;
import io.augstream.codec.WholeDecoder;
import io.augstream.codec.jpeg.BaselineJpeg;
import io.augstream.cuda.decode.DecodedImage;
import io.augstream.cuda.decode.GpuDecoder;
import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.DeviceImage;
import io.augstream.image.EncodedImage;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.plan.ViewPlans;
import io.augstream.sample.DecodeRoute;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import java.util.Map;

/** Gets one stream's pictures to the GPU, each by the cheapest way that it allows. */
final class SourceUploader {
  private final GpuDecoder decodes;
  private final WholeDecoder wholeDecoder;
  private final Map<RgbImage, DeviceImage> resident;
  private final IdentityHashMap<RgbImage, DeviceImage> uploaded = new IdentityHashMap<>();

  /** Takes the pictures that are on the GPU for good. */
  SourceUploader(
      CudaStream stream, WholeDecoder wholeDecoder, Map<RgbImage, DeviceImage> resident) {
    decodes = new GpuDecoder(stream);
    this.wholeDecoder = wholeDecoder;
    this.resident = resident;
  }

  /**
   * The window that the plans read.
   *
   * @param trustIndex whether to leave it to the GPU to find out that a seek index is wrong
   * @throws BadSampleException if the source can't be decoded
   */
  DecodedImage add(ImageSource source, ViewPlans planned, boolean trustIndex) {
    Rect window = planned.window();
    if (!(source.picture() instanceof EncodedImage file)) {
      RgbImage image = (RgbImage) source.picture();
      DeviceImage there = resident.get(image);
      return DecodedImage.sound(there != null ? there : upload(image, window), DecodeRoute.NONE);
    }
    BaselineJpeg jpeg = planned.jpeg();
    if (jpeg != null) {
      return trustIndex
          ? decodes.add(jpeg, file.seekIndex(), window, planned.reduction())
          : decodes.addChecked(jpeg, file.seekIndex(), window, planned.reduction());
    }
    try {
      ByteBuffer rgb = wholeDecoder.pixels(file.bytes(), source.header());
      return DecodedImage.sound(
          decodes.add(rgb, source.header().stored(), window), DecodeRoute.WHOLE);
    } finally {
      wholeDecoder.trim();
    }
  }

  /** All of a picture, which is uploaded once however many views paste it. */
  DeviceImage whole(RgbImage image) {
    return uploaded.computeIfAbsent(image, absent -> upload(image, image.size().bounds()));
  }

  void launch() {
    decodes.launch();
  }

  void clear() {
    decodes.clear();
    uploaded.clear();
  }

  private DeviceImage upload(RgbImage image, Rect window) {
    return decodes.add(ByteBuffer.wrap(image.pixels()), image.size(), window);
  }
}
