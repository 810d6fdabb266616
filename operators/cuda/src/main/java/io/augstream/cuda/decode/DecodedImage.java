package io.augstream.cuda.decode;

import io.augstream.cuda.device.DeviceImage;
import io.augstream.sample.DecodeRoute;
import java.util.function.BooleanSupplier;

/** A source's window on the GPU, once {@link GpuDecoder#launch} has run. */
public record DecodedImage(DeviceImage image, DecodeRoute route, BooleanSupplier soundness) {
  /** For pixels that depend on no index. */
  public static DecodedImage sound(DeviceImage image, DecodeRoute route) {
    return new DecodedImage(image, route, () -> true);
  }

  /**
   * Whether the scan was as its index said, to be asked between the stream's await and its reset.
   * If not, the image holds garbage that must reach nobody: redo it without trusting the index.
   */
  public boolean isSound() {
    return soundness.getAsBoolean();
  }
}
