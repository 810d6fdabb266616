package io.augstream.targets;

import io.augstream.codec.ImageFormat;
import io.augstream.codec.ImageHeader;
import io.augstream.codec.TestFiles;
import io.augstream.image.Bytes;
import io.augstream.image.Matrix;
import io.augstream.image.Orientation;
import io.augstream.image.PixelFormat;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import io.augstream.sample.Annotations;
import io.augstream.sample.Limits;
import io.augstream.sample.Segment;
import io.augstream.sample.Tensor;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the tests of targets share. */
final class TargetCases {
  private TargetCases() {}

  static Targets on(Size size, Annotations given, TargetRules rules) {
    ImageHeader header =
        new ImageHeader(ImageFormat.RAW, size, Orientation.UPRIGHT, PixelFormat.RGB8);
    return Targets.of(given, header, rules, Limits.DEFAULT);
  }

  static Targets on(Size size, Annotations given) {
    return on(size, given, TargetRules.DEFAULT);
  }

  static Targets after(Targets targets, Primitive... primitives) {
    return targets.after(List.of(primitives), List.of());
  }

  static Annotations mask(byte[] png) {
    return new Annotations(null, Bytes.of(png), null, null, null, null, null);
  }

  static Annotations mask(int width, int... ids) {
    return mask(TestFiles.png(width, TestFiles.GRAY, 8, ids));
  }

  static Annotations boxes(float[]... boxes) {
    return new Annotations(null, null, boxes, null, null, null, null);
  }

  static Annotations joints(float[]... joints) {
    return new Annotations(null, null, null, null, new float[][][] {joints}, null, null);
  }

  static Annotations outlined(float[] box, Segment segment) {
    return new Annotations(null, null, new float[][] {box}, null, null, List.of(segment), null);
  }

  static Segment rectangle(float[] b) {
    return new Segment.Polygons(
        List.of(new float[] {b[0], b[1], b[2], b[1], b[2], b[3], b[0], b[3]}));
  }

  static float[] floats(float... numbers) {
    return numbers;
  }

  static TargetRules pairs(List<List<Integer>> flipPairs) {
    return new TargetRules(255, Map.of(), flipPairs, 0, 0, Double.POSITIVE_INFINITY, false);
  }

  static Warp warp(Matrix matrix, Size canvas) {
    return new Warp(matrix, canvas, Sampling.BILINEAR, Border.BLACK);
  }

  static Tensor tensor(Targets targets, String name, int mixedCount) {
    return Stream.concat(
            targets.sampleTensors().stream(), targets.viewTensors("", mixedCount).stream())
        .filter(tensor -> tensor.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  static Tensor tensor(Targets targets, String name) {
    return tensor(targets, name, 1);
  }

  static double[] values(Tensor tensor) {
    return IntStream.range(0, tensor.elements()).mapToDouble(tensor::get).toArray();
  }

  static double[] values(Targets targets, String name) {
    return values(tensor(targets, name));
  }
}
