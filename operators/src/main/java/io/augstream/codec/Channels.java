package io.augstream.codec;

import static org.bytedeco.opencv.global.opencv_core.CV_MAKETYPE;
import static org.bytedeco.opencv.global.opencv_core.mixChannels;

import org.bytedeco.opencv.opencv_core.Mat;

/** Rearranges a matrix's channels, at any depth. Call it within a {@code PointerScope}. */
final class Channels {
  private Channels() {}

  /** A new matrix of these channels, in this order. */
  static Mat pick(Mat samples, int... channels) {
    int[] fromTo = new int[2 * channels.length];
    for (int i = 0; i < channels.length; i++) {
      fromTo[2 * i] = channels[i];
      fromTo[2 * i + 1] = i;
    }
    int type = CV_MAKETYPE(samples.depth(), channels.length);
    Mat picked = new Mat(samples.rows(), samples.cols(), type);
    mixChannels(samples, 1, picked, 1, fromTo, channels.length);
    return picked;
  }
}
