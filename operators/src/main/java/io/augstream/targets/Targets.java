package io.augstream.targets;

import io.augstream.codec.ImageHeader;
import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Geometry;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Patch;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Warp;
import io.augstream.sample.Annotations;
import io.augstream.sample.DType;
import io.augstream.sample.Limits;
import io.augstream.sample.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sample's targets at some point of a pipeline. Immutable. Boxes and keypoints move with each
 * primitive; masks only note it, and are sampled once, when their tensors are asked for.
 */
public final class Targets {
  private final Setting setting;
  private final Size canvas;

  /** From the upright source to this canvas; null once no matrix can say it. */
  private final @Nullable Matrix transform;

  private final MixedLabels labels;
  private final @Nullable Mask mask;
  private final Instances instances;

  private Targets(
      Setting setting,
      Size canvas,
      @Nullable Matrix transform,
      MixedLabels labels,
      @Nullable Mask mask,
      Instances instances) {
    this.setting = setting;
    this.canvas = canvas;
    this.transform = transform;
    this.labels = labels;
    this.mask = mask;
    this.instances = instances;
  }

  /**
   * The targets on the upright picture.
   *
   * @throws BadSampleException if they are malformed, or don't fit the picture
   */
  public static Targets of(
      Annotations annotations, ImageHeader header, TargetRules rules, Limits limits) {
    var loader = new AnnotationLoader(annotations, header, rules, limits);
    Instances instances = loader.instances();
    var setting = new Setting(header.upright(), rules, limits);
    MixedLabels labels = MixedLabels.of(annotations.label());
    return new Targets(setting, setting.source, Matrix.IDENTITY, labels, loader.mask(), instances);
  }

  /**
   * The targets as these primitives leave them.
   *
   * @param partners the targets of the pictures that pastes refer to, by position
   * @throws BadSampleException if joints are mirrored and the rules state no pairs
   */
  public Targets after(List<Primitive> primitives, List<Targets> partners) {
    Targets targets = this;
    for (Primitive primitive : primitives) {
      if (primitive instanceof Geometry geometry) {
        targets = targets.moved(geometry);
      } else if (primitive instanceof Patch patch && patch.maskFill() != null) {
        targets = targets.patched(patch.area(), patch.maskFill());
      } else if (primitive instanceof Paste paste) {
        targets = targets.pasted(paste, partners);
      }
    }
    return targets;
  }

  /** The boxes that are left, each (x1, y1, x2, y2), before the rules on their final shape. */
  public float[][] boxes() {
    return instances.all().stream()
        .flatMap(instance -> Stream.ofNullable(instance.box()))
        .map(box -> ViewTensors.hull(box, canvas))
        .toArray(float[][]::new);
  }

  /** Their keypoints, each (x, y, visibility); none if none were given. */
  public float[][][] keypoints() {
    return instances.all().stream()
        .filter(instance -> instances.joints() >= 0)
        .map(instance -> instance.keypoints(instances.joints()))
        .toArray(float[][][]::new);
  }

  /** How many pixels each class id has within this part of the canvas; empty with no mask. */
  public Map<Integer, Integer> classAreas(Rect area) {
    return mask == null
        ? Map.of()
        : mask.draw(area.intersection(canvas.bounds()), mask.wide()).counts();
  }

  /** The tensors that all views share: {@code source_size}, and {@code label} if given. */
  public List<Tensor> sampleTensors() {
    ViewTensors out = new ViewTensors("", canvas, setting.limits());
    Size source = setting.source();
    out.add("source_size", DType.INT64, 2).putLong(source.height()).putLong(source.width());
    Long label = labels.own();
    if (label != null) {
      out.add("label", DType.INT64).putLong(label);
    }
    return out.tensors;
  }

  /**
   * The tensors that depend on a view's geometry.
   *
   * @param suffix ends each name
   * @param mixedCount how many labels the pipeline can mix; 1 if it mixes none
   * @throws BadSampleException if they would not fit a record
   */
  public List<Tensor> viewTensors(String suffix, int mixedCount) {
    ViewTensors out = new ViewTensors(suffix, canvas, setting.limits());
    if (transform != null) {
      out.addTransform(transform);
    }
    if (mixedCount > 1 && labels.own() != null) {
      out.addMixed(labels.exactly(mixedCount));
    }
    if (mask != null) {
      out.addMask(mask);
    }
    out.addInstances(instances, setting.rules());
    return out.tensors;
  }

  private Targets moved(Geometry geometry) {
    PointMapping mapping = PointMapping.of(geometry, canvas);
    Instances kept =
        geometry instanceof Warp warp && warp.dropsBoxesByCentre()
            ? instances.keeping(instance -> instance.staysCentered(mapping))
            : instances;
    return new Targets(
        setting,
        mapping.output(),
        transform != null && mapping instanceof MatrixMapping projection
            ? transform.then(projection.matrix())
            : null,
        labels,
        mask == null ? null : new Mask.Moved(mask, mapping, resolved(mapping.border().maskFill())),
        kept.moved(mapping, setting.rules()));
  }

  private Targets patched(Rect area, int maskFill) {
    Rect patch = area.intersection(canvas.bounds());
    return new Targets(
        setting,
        canvas,
        transform,
        labels,
        mask == null ? null : new Mask.Patched(mask, patch, resolved(maskFill)),
        instances.each(instance -> instance.erased(patch), setting.rules()));
  }

  private Targets pasted(Paste paste, List<Targets> partners) {
    List<MixedLabels.Layer> shown = new ArrayList<>();
    Mask mixedMask = mask;
    Instances mixed = instances;
    for (Paste.Layer layer : paste.layers()) {
      if (layer.partner() == Paste.Layer.SELF) {
        continue;
      }
      Targets partner = partners.get(layer.partner()).after(layer.primitives(), partners);
      Rect covered =
          partner.canvas.bounds().shifted(layer.x(), layer.y()).intersection(canvas.bounds());
      shown.add(new MixedLabels.Layer(partner.labels, covered, layer.opacity()));
      if (layer.opacity() >= 1) {
        mixed = mixed.each(instance -> instance.covered(covered), setting.rules());
      }
      if (layer.opacity() > 0) {
        Warp placing = Warp.crop(canvas.bounds().shifted(-layer.x(), -layer.y()));
        mixed =
            mixed.plus(
                partner.instances.moved(PointMapping.of(placing, partner.canvas), setting.rules()));
      }
      // Ids can't be blended, so a pixel takes the id of the picture that shows most.
      if (layer.opacity() > 0.5 && (mixedMask != null || partner.mask != null)) {
        mixedMask =
            new Mask.Covered(
                orFill(mixedMask), partner.orFill(partner.mask), layer.x(), layer.y(), covered);
      }
    }
    return new Targets(setting, canvas, transform, labels.under(shown, canvas), mixedMask, mixed);
  }

  private Mask orFill(@Nullable Mask given) {
    return given != null ? given : Mask.Patched.uniform(canvas, setting.rules().maskFill());
  }

  private int resolved(int maskFill) {
    return maskFill == Border.PIPELINE_MASK_FILL ? setting.rules().maskFill() : maskFill;
  }

  /** What no primitive changes. */
  private record Setting(Size source, TargetRules rules, Limits limits) {}
}
