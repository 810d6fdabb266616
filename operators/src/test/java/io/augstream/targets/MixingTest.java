package io.augstream.targets;

import static io.augstream.targets.TargetCases.floats;
import static io.augstream.targets.TargetCases.on;
import static io.augstream.targets.TargetCases.tensor;
import static io.augstream.targets.TargetCases.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Warp;
import io.augstream.sample.Annotations;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MixingTest {
  private static final Size SIZE = new Size(4, 2);
  private static final List<Primitive> RIGHT_HALF = List.of(Warp.crop(new Rect(2, 0, 2, 2)));

  /** A sample whose label, mask and box's label are all one number. */
  private static Targets sample(int id, float[] box) {
    int[] ids = new int[8];
    Arrays.fill(ids, id);
    return on(
        SIZE,
        new Annotations(
            (long) id,
            TargetCases.mask(4, ids).mask(),
            new float[][] {box},
            new long[] {id},
            new float[][][] {{{box[2] - 1, 0, 2}}},
            List.of(TargetCases.rectangle(box)),
            null));
  }

  private static Targets mixed(List<Targets> record, Paste.Layer... layers) {
    return record.get(0).after(List.of(new Paste(List.of(layers))), record);
  }

  @Test
  void anOpaqueLayerBringsItsTargetsAndHidesWhatIsUnderIt() {
    Targets targets =
        mixed(
            List.of(sample(1, floats(0, 0, 4, 1)), sample(2, floats(1, 0, 3, 2))),
            new Paste.Layer(1, RIGHT_HALF, 3, 0, 1));
    assertThat(values(targets, "mask")).containsExactly(1, 1, 1, 2, 1, 1, 1, 2);
    assertThat(values(targets, "boxes")).containsExactly(0, 0, 3, 1, 3, 0, 4, 2);
    assertThat(values(targets, "box_labels")).containsExactly(1, 2);
    assertThat(values(targets, "box_index")).containsExactly(0, -1);
    assertThat(values(targets, "keypoints")).containsExactly(3, 0, 0, 3, 0, 2);
    assertThat(values(targets, "instance_masks"))
        .containsExactly(1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1);
    assertThat(values(tensor(targets, "mixed_weights", 2))).containsExactly(0.75, 0.25);
  }

  @Test
  void aBlendKeepsBothSetsOfBoxesAndTheMaskThatShowsMost() {
    List<Targets> record = List.of(sample(1, floats(0, 0, 4, 1)), sample(2, floats(1, 0, 3, 2)));
    Targets faint = mixed(record, new Paste.Layer(1, List.of(), 0, 0, 0.25f));
    assertThat(values(faint, "boxes")).containsExactly(0, 0, 4, 1, 1, 0, 3, 2);
    assertThat(values(faint, "mask")).containsOnly(1);
    assertThat(values(tensor(faint, "mixed_labels", 2))).containsExactly(1, 2);
    assertThat(values(tensor(faint, "mixed_weights", 2))).containsExactly(0.75, 0.25);
    assertThat(values(mixed(record, new Paste.Layer(1, List.of(), 0, 0, 0.75f)), "mask"))
        .containsOnly(2);
  }

  @Test
  void layersSideBySideDoNotDiminishEachOther() {
    List<Targets> record =
        IntStream.range(0, 3).mapToObj(label -> on(SIZE, Annotations.ofLabel(label))).toList();
    Targets targets =
        mixed(
            record,
            new Paste.Layer(1, RIGHT_HALF, 0, 0, 1),
            new Paste.Layer(2, RIGHT_HALF, 2, 1, 1));
    assertThat(values(tensor(targets, "mixed_weights", 4))).containsExactly(0.25, 0.5, 0.25, 0);
    assertThat(values(tensor(targets, "mixed_labels", 4))).containsExactly(0, 1, 2, 0);
  }

  @Test
  void weightsSumToOneInARecordOfOneAndWhereNothingWasMixed() {
    Targets alone = on(SIZE, Annotations.ofLabel(5));
    Targets targets = mixed(List.of(alone), new Paste.Layer(0, List.of(), 0, 0, 0.3f));
    assertThat(Arrays.stream(values(tensor(targets, "mixed_weights", 2))).sum())
        .isCloseTo(1, within(1e-6));
    assertThat(values(tensor(alone, "mixed_weights", 2))).containsExactly(1, 0);
  }

  @Test
  void aLayerOfTheCanvasItselfBringsNothing() {
    Targets targets =
        mixed(
            List.of(sample(1, floats(0, 0, 4, 1))),
            new Paste.Layer(Paste.Layer.SELF, RIGHT_HALF, 0, 0, 1));
    assertThat(values(targets, "boxes")).containsExactly(0, 0, 4, 1);
  }

  @Test
  void aPartnerWithNoMaskIsIgnoredAreaAndOneWithNoLabelIsAnError() {
    Targets targets =
        mixed(
            List.of(sample(1, floats(0, 0, 4, 1)), on(SIZE, Annotations.NONE)),
            new Paste.Layer(1, RIGHT_HALF, 2, 0, 1));
    assertThat(values(targets, "mask")).containsExactly(1, 1, 255, 255, 1, 1, 255, 255);
    assertThatThrownBy(() -> targets.viewTensors("", 2)).hasMessageContaining("has none");
  }
}
