package io.augstream.targets;

import io.augstream.image.Bytes;
import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.DType;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Tensor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Collects the target tensors of one view, refusing each before it would pass the record's limit.
 */
final class ViewTensors {
  /** In pixels. Allows for rounding in a side that should equal the threshold. */
  private static final double SLACK = 1e-6;

  final List<Tensor> tensors = new ArrayList<>();
  private final String suffix;
  private final Size canvas;
  private final Limits limits;
  private long bytes;

  ViewTensors(String suffix, Size canvas, Limits limits) {
    this.suffix = suffix;
    this.canvas = canvas;
    this.limits = limits;
  }

  /** Adds a tensor of zeros, and returns it for writing. */
  ByteBuffer add(String name, DType type, Integer... shape) {
    byte[] data = new byte[reserve(name, type, shape)];
    tensors.add(new Tensor(name + suffix, type, List.of(shape), Bytes.of(data)));
    return ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
  }

  void addTransform(Matrix transform) {
    ByteBuffer entries = add("transform", DType.FLOAT64, 3, 3);
    for (double entry : transform.toArray()) {
      entries.putDouble(entry + 0.0); // no negative zero
    }
  }

  void addMask(Mask mask) {
    DType type = mask.wide() ? DType.INT32 : DType.UINT8;
    reserve("mask", type, canvas.height(), canvas.width());
    Bytes ids = Bytes.of(mask.draw(canvas.bounds(), mask.wide()).data());
    tensors.add(new Tensor("mask" + suffix, type, List.of(canvas.height(), canvas.width()), ids));
  }

  void addMixed(List<MixedLabels.Share> shares) {
    ByteBuffer labels = add("mixed_labels", DType.INT64, shares.size());
    ByteBuffer weights = add("mixed_weights", DType.FLOAT32, shares.size());
    for (MixedLabels.Share share : shares) {
      if (share.label() == null && share.weight() > 0) {
        throw new BadSampleException(
            Fault.BAD_TARGETS, "it has a label, but was mixed with a sample that has none");
      }
      labels.putLong(Objects.requireNonNullElse(share.label(), 0L));
      weights.putFloat((float) share.weight());
    }
  }

  void addInstances(Instances instances, TargetRules rules) {
    List<Finished> kept = new ArrayList<>();
    for (Instance instance : instances.all()) {
      if (instances.masks()) {
        checkMasks(kept.size() + 1);
      }
      Finished finished = finish(instance, rules);
      if (finished != null) {
        kept.add(finished);
      }
    }
    int count = kept.size();
    if (instances.boxes()) {
      ByteBuffer boxes = add("boxes", DType.FLOAT32, count, 4);
      kept.forEach(each -> putAll(each.box(), boxes));
      if (instances.labels()) {
        ByteBuffer labels = add("box_labels", DType.INT64, count);
        kept.forEach(each -> labels.putLong(each.instance().label()));
      }
      ByteBuffer indices = add("box_index", DType.INT64, count);
      kept.forEach(each -> indices.putLong(each.instance().index()));
    }
    if (instances.joints() >= 0) {
      ByteBuffer keypoints = add("keypoints", DType.FLOAT32, count, instances.joints(), 3);
      for (Finished each : kept) {
        for (float[] point : each.instance().keypoints(instances.joints())) {
          putAll(point, keypoints);
        }
      }
    }
    if (instances.masks()) {
      int height = canvas.height();
      byte[] masks = new byte[(int) (count * canvas.pixels())];
      List<Integer> shape = List.of(count, height, canvas.width());
      tensors.add(new Tensor("instance_masks" + suffix, DType.UINT8, shape, Bytes.of(masks)));
      MaskPlane stack = new MaskPlane(new Rect(0, 0, canvas.width(), count * height), false, masks);
      for (int i = 0; i < count; i++) {
        MaskPlane mask = kept.get(i).mask();
        if (mask != null) {
          stack.paint(mask.shifted(0, i * height));
        }
      }
    }
  }

  /** Masks that would pass the limit travel at one bit a pixel, and are counted so. */
  private void checkMasks(int count) {
    long pixels = count * canvas.pixels();
    limits.checkBytes("the tensor instance_masks, at one bit a pixel,", pixels / Byte.SIZE);
    if (pixels >= Integer.MAX_VALUE) {
      throw new BadSampleException(
          Fault.TOO_LARGE, count + " instance masks of " + canvas + " take over 2 GiB");
    }
  }

  /** The object with its final box and mask, or null if the rules drop it. */
  private @Nullable Finished finish(Instance instance, TargetRules rules) {
    if (instance.box() == null) {
      return new Finished(instance, new float[0], null);
    }
    MaskPlane mask = instance.mask() == null ? null : instance.mask().plane();
    Outline outline = instance.box();
    if (mask != null && rules.boxesFromMasks()) {
      Rect extent = mask.extent();
      outline = Outline.ofBox(extent.x(), extent.y(), extent.right(), extent.bottom());
    }
    float[] box = hull(outline, canvas);
    double shorter = Math.min(box[2] - box[0], box[3] - box[1]);
    double longer = Math.max(box[2] - box[0], box[3] - box[1]);
    boolean keep =
        shorter > 0
            && shorter >= rules.minBoxSide() - SLACK
            && longer <= rules.maxBoxAspect() * shorter + SLACK;
    return keep ? new Finished(instance, box, mask) : null;
  }

  /** The hull, with no rounding error beyond the canvas. */
  static float[] hull(Outline outline, Size canvas) {
    double[] hull = outline.hull();
    float[] box = new float[4];
    for (int i = 0; i < 4; i++) {
      double edge = Math.min(hull[i], i % 2 == 0 ? canvas.width() : canvas.height());
      box[i] = edge < SLACK ? 0 : (float) edge;
    }
    return box;
  }

  private int reserve(String name, DType type, Integer... shape) {
    double size = type.bytes();
    for (int extent : shape) {
      size *= extent;
    }
    limits.checkBytes("the output up to " + name + suffix, (long) (bytes + size));
    bytes += (long) size;
    return (int) size;
  }

  private static void putAll(float[] numbers, ByteBuffer into) {
    for (float number : numbers) {
      into.putFloat(number);
    }
  }

  private record Finished(Instance instance, float[] box, @Nullable MaskPlane mask) {}
}
