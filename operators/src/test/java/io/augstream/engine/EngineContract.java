package io.augstream.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.augstream.codec.ImageFiles;
import io.augstream.codec.ImageHeaders;
import io.augstream.codec.ImageSource;
import io.augstream.codec.Photos;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Matrix;
import io.augstream.image.Orientation;
import io.augstream.image.PixelFormat;
import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Blur;
import io.augstream.primitive.Border;
import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.Convolution;
import io.augstream.primitive.Filter;
import io.augstream.primitive.Geometry;
import io.augstream.primitive.HsvShift;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Noise;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Patch;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.ToneCurve;
import io.augstream.primitive.Warp;
import io.augstream.sample.DType;
import io.augstream.sample.DecodeRoute;
import io.augstream.sample.Limits;
import io.augstream.sample.Output;
import io.augstream.sample.Tensor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every engine must do. Each engine's test inherits it. */
public abstract class EngineContract {
  private static final RgbImage PHOTO = Photos.of(61, 43, 1);

  protected Engine engine;

  protected abstract Engine create();

  @BeforeEach
  void createEngine() {
    engine = create();
  }

  @AfterEach
  void closeEngine() {
    if (engine != null) { // there is none where the test was skipped
      engine.close();
    }
  }

  private RgbImage run(RgbImage source, List<RgbImage> partners, Primitive... primitives) {
    Size size = Primitive.sizeAfter(source.size(), List.of(primitives));
    RgbImage result = RgbImage.black(size);
    Rendering view =
        new Rendering(List.of(primitives), partners, Output.RGB, ByteBuffer.wrap(result.pixels()));
    engine.render(ImageSource.of(source), List.of(view));
    return result;
  }

  private RgbImage run(RgbImage source, Primitive... primitives) {
    return run(source, List.of(), primitives);
  }

  static IntSummaryStatistics errors(RgbImage actual, RgbImage expected) {
    assertThat(actual.size()).isEqualTo(expected.size());
    int[] a = Photos.levels(actual);
    int[] b = Photos.levels(expected);
    return IntStream.range(0, a.length).map(i -> Math.abs(a[i] - b[i])).summaryStatistics();
  }

  private IntSummaryStatistics errors(RgbImage source, Geometry geometry) {
    return errors(run(source, geometry), Definitions.moved(source, geometry));
  }

  @Test
  void chainsOfCropsPadsFlipsAndTurnsAreExact() {
    Random random = new Random(1);
    for (int i = 0; i < 400; i++) {
      RgbImage source = Photos.of(random.nextInt(1, 80), random.nextInt(1, 80), i);
      RgbImage expected = source;
      List<Warp> chain = new ArrayList<>();
      while (chain.size() <= i % 3) {
        chain.add(Geometries.wholePixels(random, expected.size(), Geometries.border(random)));
        expected = Definitions.moved(expected, chain.get(chain.size() - 1));
      }
      assertThat(Chains.run(engine, source, chain).pixels())
          .as("%s on %s", chain, source.size())
          .isEqualTo(expected.pixels());
    }
  }

  @Test
  void whatAWarpPushesOffTheCanvasStaysGone() {
    Size size = new Size(40, 40);
    RgbImage white = Chains.run(engine, RgbImage.black(size), List.of(ColorMatrix.linear(0, 255)));
    RgbImage result =
        Chains.run(
            engine,
            white,
            List.of(
                new Warp(
                    Matrix.translation(20.5, 0),
                    size,
                    Sampling.BILINEAR,
                    Border.constant(Rgb.grey(10))),
                new Warp(
                    Matrix.translation(-10.5, 0),
                    size,
                    Sampling.BILINEAR,
                    Border.constant(Rgb.grey(90)))));
    assertThat(List.of(result.at(5, 20, 0), result.at(20, 20, 0), result.at(35, 20, 0)))
        .containsExactly(10, 255, 90);
  }

  @Test
  void aWindowOfTheResultIsThatPartOfTheWhole() {
    Random random = new Random(6);
    for (int i = 0; i < 300; i++) {
      RgbImage source = Photos.of(random.nextInt(1, 90), random.nextInt(1, 90), i);
      List<Primitive> chain = Chains.any(random, source.size());
      RgbImage whole = Chains.run(engine, source, chain);
      int x = random.nextInt(whole.size().width());
      int y = random.nextInt(whole.size().height());
      Warp crop =
          Warp.crop(
              new Rect(
                  x, y, whole.size().width() - x, 1 + random.nextInt(whole.size().height() - y)));
      chain.add(crop);
      // A warp's points are floats that count from the window's edge, so a few round the other way.
      assertThat(
              errors(Chains.run(engine, source, chain), Definitions.moved(whole, crop))
                  .getAverage())
          .as("%s", chain)
          .isLessThan(0.1);
    }
  }

  @Test
  void nothingOfEarlierImagesShows() {
    Random random = new Random(7);
    for (int i = 0; i < 200; i++) {
      RgbImage source = Photos.of(random.nextInt(1, 90), random.nextInt(1, 90), i);
      List<Primitive> chain = Chains.any(random, source.size());
      try (Engine fresh = create()) {
        assertThat(Chains.run(engine, source, chain).pixels())
            .as("%s", chain)
            .isEqualTo(Chains.run(fresh, source, chain).pixels());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Sampling.class)
  void warpsAndDisplacementsFollowTheirDefinitions(Sampling sampling) {
    Random random = new Random(2);
    for (int i = 0; i < 40; i++) {
      Border border = Geometries.border(random);
      Geometry geometry =
          i % 2 == 0
              ? Geometries.slanted(random, PHOTO.size(), sampling, border)
              : Geometries.displace(random, sampling, border);
      assertThat(errors(PHOTO, geometry).getAverage()).as("%s", geometry).isLessThan(0.3);
    }
  }

  @Test
  void aPictureShowsThoughTheHorizonCutsOffTheCanvassFirstCorner() {
    Size size = PHOTO.size();
    // From the canvas to the picture. Its w is 0 where x + y is 8, and negative at the origin.
    Matrix back = new Matrix(4, 0, -50, 0, 4, -40, 0.04, 0.04, -0.32);
    Warp steep = new Warp(back.inverse(), size, Sampling.BILINEAR, Border.constant(Rgb.grey(7)));
    Warp shift = new Warp(Matrix.translation(1.5, 0), size, Sampling.BILINEAR, Border.BLACK);
    for (List<Warp> chain : List.of(List.of(steep), List.of(shift, steep), List.of(steep, shift))) {
      RgbImage expected = PHOTO;
      for (Warp warp : chain) {
        expected = Definitions.moved(expected, warp);
      }
      assertThat(errors(Chains.run(engine, PHOTO, chain), expected).getAverage()).isLessThan(1.5);
    }
  }

  @ParameterizedTest
  @EnumSource(Sampling.class)
  void resizesFollowTheirDefinitions(Sampling sampling) {
    Random random = new Random(3);
    for (int i = 0; i < 40; i++) {
      RgbImage source = Photos.of(random.nextInt(20, 200), random.nextInt(20, 200), i);
      Resize resize = new Resize(Geometries.size(random), sampling, i % 4 > 0);
      double allowed = sampling == Sampling.NEAREST ? 0 : resize.antialias() ? 1.2 : 0.3;
      assertThat(errors(source, resize).getAverage())
          .as("%s from %s", resize, source.size())
          .isLessThanOrEqualTo(allowed);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"BILINEAR", "BICUBIC"})
  void thinCanvasesAreRenormalizedAtTheirEdges(Sampling sampling) {
    for (Size canvas : List.of(new Size(1, 1), new Size(2, 90), new Size(40, 7))) {
      assertThat(errors(PHOTO, new Resize(canvas, sampling)).getMax()).isLessThanOrEqualTo(1);
    }
  }

  @Test
  void shrinkingLeavesNoAliasAndNoShift() {
    for (int width : new int[] {101, 160, 257, 333, 1001}) {
      RgbImage stripes = Definitions.picture(new Size(width, 20), (x, y, c) -> x % 2 * 200);
      RgbImage ramp =
          Definitions.picture(new Size(width, 20), (x, y, c) -> (x + 0.5) * 240 / width);
      Resize resize = new Resize(new Size(40, 16), Sampling.BILINEAR);
      for (int x = 2; x < 38; x++) {
        assertThat(run(stripes, resize).at(x, 1, 0)).isBetween(90, 110);
        assertThat(run(ramp, resize).at(x, 1, 0)).isCloseTo(6 * x + 3, within(1));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Sampling.class)
  void onePixelFillsAnyCanvasAndAnyCanvasFitsOnePixel(Sampling sampling) {
    RgbImage pixel = Photos.ofLevels(1, 10, 20, 30);
    RgbImage flat = run(pixel, new Resize(new Size(224, 223), sampling));
    assertThat(errors(flat, Definitions.picture(flat.size(), (x, y, c) -> 10 * c + 10)).getMax())
        .isZero();
    assertThat(run(flat, new Resize(pixel.size(), sampling)).pixels()).isEqualTo(pixel.pixels());
  }

  @Test
  void sidesPastOpenCvsLimitAreWarpedToo() {
    RgbImage ribbon = Photos.of(new Size(40_000, 4), 4, 5);
    Random random = new Random(4);
    Matrix farEnd = Matrix.translation(-39_960.3, 0.4).then(Matrix.rotation(3));
    Matrix squeezed = Matrix.scaling(0.0013, 1.1);
    Border reflect = Border.of(Border.Mode.REFLECT);
    for (Geometry geometry :
        List.of(
            new Warp(farEnd, new Size(60, 8), Sampling.BICUBIC, reflect),
            new Warp(squeezed, new Size(60, 5), Sampling.BILINEAR, Border.BLACK),
            Geometries.displace(random, Sampling.BILINEAR, reflect))) {
      assertThat(errors(ribbon, geometry).getAverage()).as("%s", geometry).isLessThan(0.4);
    }
    Warp stretched = new Warp(Matrix.scaling(600, 0.1), ribbon.size(), Sampling.BILINEAR, reflect);
    assertThat(errors(PHOTO, stretched).getAverage()).isLessThan(0.4);
  }

  @ParameterizedTest
  @EnumSource(Sampling.class)
  void sidesPastSixteenBitsAreResizedToo(Sampling sampling) {
    RgbImage ribbon = Photos.of(new Size(70_000, 2), 4, 5);
    for (Size canvas : List.of(new Size(97, 2), new Size(66_001, 1))) {
      Resize resize = new Resize(canvas, sampling, false);
      assertThat(errors(ribbon, resize).getAverage()).as("%s", resize).isLessThan(0.4);
      assertThat(errors(PHOTO, resize).getAverage()).as("%s", resize).isLessThan(0.4);
    }
  }

  @Test
  void colorMatricesAndCurvesFollowTheirDefinitions() {
    for (ColorMatrix matrix :
        List.of(
            ColorMatrix.linear(1.7, -20.2),
            ColorMatrix.withGrey(1.6, -0.6, ColorMatrix.TRUNCATE),
            ColorMatrix.perChannel(new double[] {0.5, 1, 2}, new double[] {9, -9, 0}))) {
      float[] m = matrix.entries();
      RgbImage expected =
          Definitions.picture(
              PHOTO.size(),
              (x, y, c) ->
                  m[4 * c + 3]
                      + IntStream.range(0, 3)
                          .mapToDouble(i -> m[4 * c + i] * PHOTO.at(x, y, i))
                          .sum());
      assertThat(errors(run(PHOTO, matrix), expected).getMax()).isLessThanOrEqualTo(1);
    }
    for (ToneCurve curve :
        List.of(ToneCurve.of(v -> 255 - v), ToneCurve.perChannel((c, v) -> v * c + 3))) {
      RgbImage expected =
          Definitions.picture(PHOTO.size(), (x, y, c) -> curve.at(c, PHOTO.at(x, y, c)));
      assertThat(run(PHOTO, curve).pixels()).isEqualTo(expected.pixels());
    }
  }

  @Test
  void hueIsAccurateAndWraps() {
    RgbImage tall = Photos.of(150, 130, 5);
    for (HsvShift shift :
        List.of(
            HsvShift.hue(0.013),
            HsvShift.hue(-0.4),
            HsvShift.hue(2.9),
            new HsvShift(0.7f, 1.5f, 0.1f, 0.8f, 0.3f))) {
      assertThat(errors(run(tall, shift), Definitions.shifted(tall, shift)).getMax())
          .isLessThanOrEqualTo(1);
    }
    assertThat(run(tall, HsvShift.hue(1)).pixels()).isEqualTo(tall.pixels());
    RgbImage gray = Photos.ofLevels(1, 90, 90, 90);
    assertThat(run(gray, new HsvShift(0.2f, 1, 0.5f, 1, 0)).pixels()).isEqualTo(gray.pixels());
  }

  @Test
  void filtersStayWithinACrop() {
    Warp crop = Warp.crop(new Rect(5, 7, 20, 15));
    RgbImage cropped = run(PHOTO, crop);
    float[] gaussian = {0.05448868f, 0.24420135f, 0.40261996f, 0.24420135f, 0.05448868f};
    float[] box = {1 / 3f, 1 / 3f, 1 / 3f};
    float[] lopsided = {0.7f, 0.2f, 0.1f};
    for (Blur blur :
        List.of(new Blur(gaussian, gaussian), new Blur(box, box), new Blur(lopsided, gaussian))) {
      int width = blur.horizontal().length;
      float[] weights = new float[width * blur.vertical().length];
      for (int i = 0; i < weights.length; i++) {
        weights[i] = blur.horizontal()[i % width] * blur.vertical()[i / width];
      }
      RgbImage expected = Definitions.filtered(cropped, width, blur.vertical().length, weights);
      assertThat(errors(run(PHOTO, crop, blur), expected).getMax()).isLessThanOrEqualTo(1);
    }
    for (Primitive primitive :
        List.of(
            new Filter.Median(3),
            new Filter.Median(7),
            new Filter.Clahe(2, 3, 2),
            new Filter.Jpeg(60),
            new Convolution(3, new float[] {1, 0, 0, 0, 0, 0, 0, 0, 0}, false),
            new Convolution(3, new float[] {1, 0, 0, 0, 0, 0, 0, 0, 0}, true),
            new Resize(new Size(16, 16), Sampling.BILINEAR),
            new Resize(new Size(16, 16), Sampling.BICUBIC),
            Warp.crop(new Rect(-3, -3, 30, 30), Border.of(Border.Mode.REFLECT)))) {
      assertThat(run(PHOTO, crop, primitive).pixels())
          .as("%s", primitive)
          .isEqualTo(run(cropped, primitive).pixels());
    }
  }

  @Test
  void aConvolutionIsNotFlippedAndMayKeepItsRim() {
    float[] weights = {-1, 0, 0, 0, 1, 0.5f, 0, 0.5f, 0};
    RgbImage filtered = Definitions.filtered(PHOTO, 3, 3, weights);
    RgbImage rimmed =
        Definitions.picture(
            PHOTO.size(), (x, y, c) -> (x % 60 == 0 || y % 42 == 0 ? PHOTO : filtered).at(x, y, c));
    assertThat(errors(run(PHOTO, new Convolution(3, weights, false)), filtered).getMax())
        .isLessThanOrEqualTo(1);
    assertThat(errors(run(PHOTO, new Convolution(3, weights, true)), rimmed).getMax())
        .isLessThanOrEqualTo(1);
  }

  @Test
  void measurementsSeeTheCanvasAsItIsThen() {
    RgbImage source = Photos.ofLevels(3, 10, 20, 30, 30, 60, 30, 255, 255, 255);
    Warp crop = Warp.crop(new Rect(0, 0, 2, 1));
    Measure.OfMeans means =
        (r, g, b) -> ColorMatrix.perChannel(new double[3], new double[] {r, g, b});
    Measure.OfHistogram counted = counts -> ToneCurve.perChannel((c, v) -> counts[256 * c + v]);
    assertThat(Photos.levels(run(source, crop, means))).containsExactly(20, 40, 30, 20, 40, 30);
    assertThat(Photos.levels(run(source, crop, counted))).containsExactly(1, 1, 2, 1, 1, 2);
  }

  @Test
  void noiseDependsOnThePixelsPlaceAndStaysInItsArea() {
    Noise noise = new Noise(7, new Rect(50, -4, 30, 20), 3, 10, 20, 90, true);
    RgbImage expected =
        Definitions.picture(
            PHOTO.size(),
            (x, y, c) ->
                PHOTO.at(x, y, c)
                    + (x >= 50 && y < 16
                        ? 3 + noise.deviation(c) * Noise.unit(noise.rowCounter(y, c) + x)
                        : 0));
    assertThat(errors(run(PHOTO, noise), expected).getAverage()).isLessThan(0.001);
  }

  @Test
  void layersArePaintedInOrderFromTheCanvasAsItWas() {
    RgbImage own = Photos.ofLevels(3, 10, 10, 10, 20, 20, 20, 30, 30, 30);
    RgbImage partner = Photos.ofLevels(2, 100, 100, 100, 200, 200, 200);
    Warp flip = Warp.turn(Orientation.MIRRORED, partner.size());
    Paste paste =
        new Paste(
            List.of(
                new Paste.Layer(1, List.of(flip), -1, 0, 1),
                new Paste.Layer(1, List.of(), 9, 9, 1),
                new Paste.Layer(Paste.Layer.SELF, List.of(), 2, 0, 0.5f)));
    assertThat(Photos.levels(run(own, List.of(own, partner), paste)))
        .containsExactly(100, 100, 100, 20, 20, 20, 20, 20, 20);
  }

  @Test
  void oneViewsPaintDoesNotReachTheNext() {
    byte[] png = ImageFiles.png(Photos.ofLevels(2, 1, 2, 3, 4, 5, 6));
    Patch patch = new Patch(new Rect(1, -1, 5, 5), new Rgb(7, 8, 9), null);
    byte[] first = new byte[6];
    byte[] second = new byte[6];
    Engine.Decoding decoding =
        engine.render(
            new ImageSource(EncodedImage.of(png), ImageHeaders.read(Bytes.of(png), Limits.DEFAULT)),
            List.of(
                new Rendering(List.of(patch), List.of(), Output.RGB, ByteBuffer.wrap(first)),
                new Rendering(List.of(), List.of(), Output.RGB, ByteBuffer.wrap(second))));
    assertThat(first).containsExactly(1, 2, 3, 7, 8, 9);
    assertThat(second).containsExactly(1, 2, 3, 4, 5, 6);
    assertThat(decoding.route()).isEqualTo(DecodeRoute.WHOLE);
  }

  @ParameterizedTest
  @EnumSource(names = {"UINT8", "FLOAT32", "FLOAT16", "BFLOAT16"})
  void writesAtAnOffsetOnOrOffTheHeapAndNothingAround(DType type) {
    Size size = new Size(131, 77); // several strips
    RgbImage source = Photos.of(size, 3, 120);
    for (Output.Layout layout : Output.Layout.values()) {
      Output output =
          new Output(
              PixelFormat.RGB8, type, layout, List.of(0.5, 0.4, 0.3), List.of(0.2, 0.3, 0.4));
      int length = (int) output.bytes(size);
      for (Orientation turn : List.of(Orientation.MIRRORED, Orientation.FLIPPED)) {
        List<Primitive> flip = List.of(Warp.turn(turn, size));
        byte[] expected = new byte[length + 300];
        Arrays.fill(expected, (byte) 77);
        ByteBuffer plain = ByteBuffer.allocate(length);
        ByteBuffer heap = ByteBuffer.wrap(expected.clone());
        ByteBuffer direct = ByteBuffer.allocateDirect(expected.length).put(0, expected);

        for (ByteBuffer each : List.of(plain, heap.slice(101, length), direct.slice(101, length))) {
          engine.render(
              ImageSource.of(source), List.of(new Rendering(flip, List.of(), output, each)));
        }

        plain.get(0, expected, 101, length);
        assertThat(plain).isNotEqualTo(ByteBuffer.allocate(length));
        assertThat(List.of(heap, direct)).containsOnly(ByteBuffer.wrap(expected));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"UINT8", "FLOAT32", "FLOAT16", "BFLOAT16"})
  void writesEachTypeInBothLayoutsAndNothingBeyond(DType type) {
    Warp crop = Warp.crop(new Rect(3, 2, 19, 7));
    RgbImage picture = run(PHOTO, crop);
    for (Output.Layout layout : Output.Layout.values()) {
      Output output =
          new Output(
              PixelFormat.RGB8, type, layout, List.of(0.485, 0.456, 0.406), List.of(0.2, 0.3, 0.4));
      int length = (int) output.bytes(picture.size());
      byte[] bytes = new byte[length + 1];
      Arrays.fill(bytes, (byte) 77);
      engine.render(
          ImageSource.of(PHOTO),
          List.of(new Rendering(List.of(crop), List.of(), output, ByteBuffer.wrap(bytes))));
      Tensor tensor =
          new Tensor("image", type, output.shape(picture.size()), new Bytes(bytes, 0, length));
      double precision = type == DType.BFLOAT16 ? 0.008 : type == DType.FLOAT16 ? 0.001 : 1e-6;
      for (int i = 0; i < 19 * 7 * 3; i++) {
        int level = picture.pixels()[i] & 0xFF;
        double expected =
            type == DType.UINT8
                ? level
                : (level / 255.0 - output.mean().get(i % 3)) / output.std().get(i % 3);
        assertThat(tensor.get(layout == Output.Layout.HWC ? i : i % 3 * 19 * 7 + i / 3))
            .isCloseTo(expected, within(precision));
      }
      assertThat(bytes[length]).isEqualTo((byte) 77);
    }
  }
}
