package io.augstream.targets;

import static io.augstream.targets.TargetCases.after;
import static io.augstream.targets.TargetCases.floats;
import static io.augstream.targets.TargetCases.mask;
import static io.augstream.targets.TargetCases.on;
import static io.augstream.targets.TargetCases.outlined;
import static io.augstream.targets.TargetCases.tensor;
import static io.augstream.targets.TargetCases.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.codec.ImageFiles;
import io.augstream.codec.Photos;
import io.augstream.codec.TestFiles;
import io.augstream.engine.Definitions;
import io.augstream.engine.Geometries;
import io.augstream.image.Orientation;
import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Geometry;
import io.augstream.primitive.Patch;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import io.augstream.sample.Annotations;
import io.augstream.sample.DType;
import io.augstream.sample.Fault;
import io.augstream.sample.Segment;
import io.augstream.sample.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MasksTest {
  private static final Size SQUARE = new Size(2, 2);

  @Test
  void aPaletteGivesItsIndices() {
    byte[] png =
        TestFiles.png(2, TestFiles.PALETTE, 8, new int[] {0, 1, 15, 255}, TestFiles.palette(256));
    assertThat(values(on(SQUARE, mask(png)), "mask")).containsExactly(0, 1, 15, 255);
  }

  @Test
  void idsAreNeverScaledAtAnyDepth() {
    for (int bits : new int[] {1, 2, 4, 8, 16}) {
      int[] ids = {0, 1, (1 << bits) - 1, 1 << (bits - 1)};
      List<byte[]> files = new ArrayList<>(List.of(TestFiles.png(2, TestFiles.GRAY, bits, ids)));
      if (bits < 16) {
        byte[] alphas = TestFiles.chunk("tRNS", (byte) 0);
        files.add(
            TestFiles.png(2, TestFiles.PALETTE, bits, ids, TestFiles.palette(1 << bits), alphas));
      }
      for (byte[] png : files) {
        Tensor tensor = tensor(on(SQUARE, mask(png)), "mask");
        assertThat(values(tensor)).containsExactly(Arrays.stream(ids).asDoubleStream().toArray());
        assertThat(tensor.type()).isEqualTo(bits == 16 ? DType.INT32 : DType.UINT8);
      }
    }
  }

  @Test
  void graySavedAsRgbIsReadButColorsAreRefused() {
    Size pixel = new Size(1, 1);
    assertThat(values(on(pixel, mask(ImageFiles.png(Photos.ofLevels(1, 7, 7, 7)))), "mask"))
        .containsExactly(7);
    assertThatThrownBy(() -> on(pixel, mask(ImageFiles.png(Photos.ofLevels(1, 128, 0, 0)))))
        .hasFieldOrPropertyWithValue("fault", Fault.BAD_TARGETS)
        .hasMessageContaining("colours, not class ids");
  }

  @Test
  void aMaskThatDoesNotFitIsRefused() {
    byte[] png = TestFiles.png(2, TestFiles.GRAY, 8, new int[4]);
    assertThatThrownBy(() -> on(new Size(3, 2), mask(png)))
        .hasMessageContainingAll("3 x 2", "2 x 2");
    assertThatThrownBy(() -> on(SQUARE, mask(Arrays.copyOf(png, png.length - 15))))
        .hasMessageContainingAll("mask", "cut short");
    assertThatThrownBy(() -> on(SQUARE, mask(ImageFiles.jpeg(RgbImage.black(SQUARE), 90))))
        .hasMessageContainingAll("PNG", "JPEG");
  }

  @Test
  void paddingTakesTheMasksFillAndNotTheImages() {
    Targets pixel = on(new Size(1, 1), mask(1, 3));
    Rect window = new Rect(-1, -1, 3, 4);
    assertThat(values(after(pixel, Warp.crop(window, Border.constant(Rgb.grey(114)))), "mask"))
        .containsExactly(255, 255, 255, 255, 3, 255, 255, 255, 255, 255, 255, 255);
    Border own = new Border(Border.Mode.CONSTANT, Rgb.BLACK, 9);
    assertThat(
            values(
                after(pixel, Warp.crop(new Rect(0, 0, 2, 1), own), Warp.crop(new Rect(0, 0, 3, 1))),
                "mask"))
        .containsExactly(3, 9, 255);
  }

  @Test
  void idsAreRenamedFirstAndMayOutgrowAByte() {
    TargetRules rules = new TargetRules(-100, Map.of(1, 2, 2, 300), null, 0, 0, 9, false);
    Targets targets =
        after(on(new Size(3, 1), mask(3, 0, 1, 2), rules), Warp.crop(new Rect(0, 0, 4, 1)));
    assertThat(values(targets, "mask")).containsExactly(0, 2, 300, -100);
    assertThat(targets.classAreas(new Rect(2, 0, 9, 9))).isEqualTo(Map.of(300, 1, -100, 1));
  }

  @Test
  void aPatchPaintsTheMaskOnlyIfAsked() {
    Targets targets = on(SQUARE, mask(2, 1, 2, 3, 4));
    Rect column = new Rect(1, -5, 9, 9);
    Warp flip = Warp.turn(Orientation.MIRRORED, SQUARE);
    assertThat(values(after(targets, new Patch(column, Rgb.BLACK, null)), "mask"))
        .containsExactly(1, 2, 3, 4);
    assertThat(values(after(targets, new Patch(column, Rgb.BLACK, 7), flip), "mask"))
        .containsExactly(7, 1, 7, 3);
  }

  /** With nearest sampling every canvas is really made, so the steps run apart are the answer. */
  @Test
  void nearestChainsEqualTheirStepsRunApart() {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      RgbImage image = Photos.of(Geometries.size(random), seed, 60);
      int[] levels = Photos.levels(image);
      int[] ids = IntStream.range(0, levels.length / 3).map(i -> levels[3 * i]).toArray();
      Targets targets = on(image.size(), mask(image.size().width(), ids));
      for (int step = random.nextInt(4); step >= 0; step--) {
        Border.Mode mode = seed % 2 == 0 ? Border.Mode.CONSTANT : Geometries.border(random).mode();
        Border border = new Border(mode, Rgb.grey(step), step);
        Geometry geometry = Geometries.any(random, image.size(), Sampling.NEAREST, border);
        image = Definitions.moved(image, geometry);
        targets = after(targets, geometry);
      }
      double[] actual = values(targets, "mask");
      int[] expected = Photos.levels(image);
      assertThat(
              IntStream.range(0, actual.length).filter(i -> actual[i] != expected[3 * i]).count())
          .as("seed %d", seed)
          .isLessThan(4); // a center within a millionth of a pixel of an edge may go either way
    }
  }

  @Test
  void noChainAddsAnIdAndAreasCountTheSamePixels() {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      Size size = Geometries.size(random);
      int[] ids = random.ints(size.pixels(), 0, 2).map(bit -> 255 * bit).toArray();
      Targets targets = on(size, mask(size.width(), ids));
      for (int step = 0; step < 3; step++) {
        Geometry geometry =
            Geometries.any(random, size, Sampling.BICUBIC, Geometries.border(random));
        targets = after(targets, geometry);
        size = geometry.size(size);
      }
      double[] mask = values(targets, "mask");
      assertThat(Arrays.stream(mask).distinct()).isSubsetOf(0.0, 255.0);
      Map<Integer, Integer> counted = new HashMap<>();
      for (int i = 0; i < 20 * 10; i++) {
        counted.merge((int) mask[(7 + i / 20) * size.width() + 5 + i % 20], 1, Integer::sum);
      }
      assertThat(targets.classAreas(new Rect(5, 7, 20, 10))).isEqualTo(counted);
    }
  }

  @Test
  void runsGoDownTheColumns() {
    Size size = new Size(3, 2);
    Segment runs = new Segment.Runs(size, new int[] {1, 2, 2, 1});
    assertThat(values(on(size, outlined(floats(0, 0, 3, 2), runs)), "instance_masks"))
        .containsExactly(0, 1, 0, 1, 0, 1);
    Segment tooFew = new Segment.Runs(size, new int[] {1, 2});
    assertThatThrownBy(() -> on(size, outlined(floats(0, 0, 3, 2), tooFew)))
        .hasMessageContaining("don't add up");
  }

  @Test
  void polygonsCoverTheCentersWithinAnyOfThem() {
    Segment two =
        new Segment.Polygons(
            List.of(floats(0, 0, 3.2f, 0, 0, 3.2f), floats(1, -9, 99, -9, 99, 1, 1, 1), floats()));
    assertThat(values(on(new Size(4, 3), outlined(floats(0, 0, 4, 3), two)), "instance_masks"))
        .containsExactly(1, 1, 1, 1, 1, 1, 0, 0, 1, 0, 0, 0);
  }

  @Test
  void instanceMasksMoveAsMasksDo() {
    for (int seed = 0; seed < 80; seed++) {
      Random random = new Random(seed);
      Size size = Geometries.size(random);
      float[] box = floats(10, 12, 25, 22);
      Targets objects = on(size, outlined(box, TargetCases.rectangle(box)));
      int[] ids =
          Arrays.stream(values(objects, "instance_masks")).mapToInt(id -> (int) id).toArray();
      Targets classes = on(size, mask(size.width(), ids));
      for (int step = 0; step < 3; step++) {
        Border zero =
            new Border(
                seed % 2 == 0 ? Border.Mode.CONSTANT : Geometries.border(random).mode(),
                Rgb.BLACK,
                0);
        Geometry geometry =
            Geometries.any(random, size, Geometries.oneOf(random, Sampling.values()), zero);
        objects = after(objects, geometry);
        classes = after(classes, geometry);
        size = geometry.size(size);
      }
      if (objects.boxes().length > 0) {
        assertThat(values(objects, "instance_masks")).isEqualTo(values(classes, "mask"));
      }
    }
  }

  @Test
  void masksOverTheLimitAreRefusedBeforeTheyAreMade() {
    Resize huge = new Resize(new Size(60_000, 60_000), Sampling.BILINEAR);
    float[] box = floats(0, 0, 2, 2);
    for (Annotations given :
        List.of(mask(2, 1, 2, 3, 4), outlined(box, TargetCases.rectangle(box)))) {
      assertThatThrownBy(() -> after(on(SQUARE, given), huge).viewTensors("", 1))
          .hasFieldOrPropertyWithValue("fault", Fault.TOO_LARGE);
    }
  }
}
