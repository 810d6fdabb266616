package io.augstream.cuda.render;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.codec.ImageSource;
import io.augstream.codec.Photos;
import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.DeviceImage;
import io.augstream.cuda.device.TestGpu;
import io.augstream.engine.Geometries;
import io.augstream.engine.Rendering;
import io.augstream.engine.Views;
import io.augstream.engine.fused.FusedEngine;
import io.augstream.image.Matrix;
import io.augstream.image.Orientation;
import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.plan.Plan;
import io.augstream.plan.Planner;
import io.augstream.primitive.Border;
import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.Filter;
import io.augstream.primitive.HsvShift;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Patch;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import io.augstream.sample.Output;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Whole batches, with each piece of memory on its own so that the shim sees any access past one.
 */
class BatchRendererTest {
  private static final Measure.OfMeans CONTRAST = (r, g, b) -> ColorMatrix.linear(0.5, g / 2);

  private final CudaStream stream = TestGpu.stream();
  private final BatchRenderer renderer = new BatchRenderer(stream);
  private final FusedEngine fused = new FusedEngine();

  private record View(RgbImage source, Rendering rendering) {}

  @AfterEach
  void close() {
    renderer.close();
    fused.close();
    stream.close();
  }

  private DeviceImage upload(RgbImage image, Rect window) {
    CudaStream.Upload upload = stream.stage(4 * (int) window.pixels());
    for (int y = window.y(); y < window.bottom(); y++) {
      for (int x = window.x(); x < window.right(); x++) {
        upload
            .bytes()
            .putInt(new Rgb(image.at(x, y, 0), image.at(x, y, 1), image.at(x, y, 2)).packed());
      }
    }
    return new DeviceImage(upload.address(), window.width(), window);
  }

  private long add(View view) {
    Rendering rendering = view.rendering();
    Plan plan = Planner.plan(view.source().size(), List.of(rendering.primitives()), 1).get(0);
    long tensor = stream.allocate(rendering.destination().limit());
    renderer.add(
        upload(view.source(), plan.window()),
        plan,
        i -> upload(rendering.partners().get(i), rendering.partners().get(i).size().bounds()),
        rendering.output(),
        tensor);
    return tensor;
  }

  /** Checks each tensor against the fused engine's, and returns the number of round trips. */
  private int paint(List<View> batch) {
    long[] tensors = batch.stream().mapToLong(this::add).toArray();
    int trips = 0;
    for (; renderer.advance(); trips++) {
      stream.await();
    }
    for (int i = 0; i < tensors.length; i++) {
      View view = batch.get(i);
      byte[] expected = view.rendering().destination().array();
      fused.render(ImageSource.of(view.source()), List.of(view.rendering()));
      ByteBuffer painted = stream.fetch(tensors[i], expected.length);
      stream.await();
      assertThat(painted.mismatch(ByteBuffer.wrap(expected)))
          .as("first wrong byte of %s on %s", view.rendering(), view.source().size())
          .isEqualTo(-1);
    }
    renderer.clear();
    stream.reset();
    return trips;
  }

  private static View view(int side, Primitive... chain) {
    RgbImage source = Photos.of(side + 7, side, side);
    return new View(source, Views.of(source.size(), List.of(chain), Output.RGB));
  }

  private long launches(List<View> batch) {
    long before = TestGpu.shim().shimLaunches();
    paint(batch);
    return TestGpu.shim().shimLaunches() - before;
  }

  @ParameterizedTest
  @EnumSource(KernelFunction.class)
  void jobsAreAsLongAsTheKernelsTakeThem(KernelFunction kernel) {
    assertThat(TestGpu.shim().shimJobBytes(kernel.function)).isEqualTo(kernel.jobBytes);
  }

  @Test
  void batchesOfDifferentPlansGiveTheFusedEnginesBytes() {
    Random random = new Random(1);
    for (int batches = 0; batches < Integer.getInteger("batches", 10); batches++) {
      List<View> batch = new ArrayList<>();
      while (batch.size() < 50) {
        RgbImage source = Photos.of(random.nextInt(1, 150), random.nextInt(1, 150), batch.size());
        batch.add(new View(source, Views.any(random, source.size())));
      }
      paint(batch);
    }
  }

  @Test
  void extremeGeometryStaysInBoundsAndGivesTheFusedEnginesBytes() {
    Random random = new Random(2);
    for (int batches = 0; batches < Integer.getInteger("batches", 10); batches++) {
      List<View> batch = new ArrayList<>();
      while (batch.size() < 40) {
        Size size = Geometries.extremeSize(random);
        Rendering view = Views.of(size, Geometries.extreme(random), Views.output(random));
        batch.add(new View(Photos.of(size, batch.size(), 60), view));
      }
      paint(batch);
    }
  }

  @Test
  void flipsColorsAndPatchesJoinTheSweepBeforeThem() {
    Size size = new Size(30, 30);
    View view =
        view(
            40,
            new Resize(size, Sampling.BILINEAR),
            Warp.turn(Orientation.MIRRORED, size),
            ColorMatrix.linear(1.2, 3),
            HsvShift.hue(0.1),
            Warp.turn(Orientation.TURN_LEFT, size),
            new Patch(new Rect(2, 3, 9, 5), Rgb.grey(7), null));
    assertThat(launches(List.of(view))).as("the weights, and one sweep").isEqualTo(2);
  }

  @Test
  void launchesDoNotGrowWithTheBatch() {
    Size size = new Size(32, 32);
    List<View> batch = new ArrayList<>();
    for (int side = 33; side < 40; side++) {
      Warp warp = new Warp(Matrix.rotation(side), size, Sampling.BILINEAR, Border.BLACK);
      batch.add(view(side, new Resize(size, Sampling.BILINEAR), warp, CONTRAST));
    }
    assertThat(launches(batch)).isEqualTo(launches(batch.subList(0, 1)));
  }

  @Test
  void viewsAndLayersShareTheirRoundTrips() {
    Paste.Layer measured = new Paste.Layer(Paste.Layer.SELF, List.of(CONTRAST), 0, 0, 0.5f);
    View pasted = view(20, new Paste(List.of(measured, measured, measured)));
    assertThat(paint(List.of(view(9, ColorMatrix.linear(2, 0))))).isZero();
    assertThat(paint(List.of(view(70, CONTRAST), view(9, new Filter.Median(3)), pasted))).isOne();
    assertThat(paint(List.of(view(9, CONTRAST, CONTRAST), pasted))).isEqualTo(2);
  }

  @Test
  void aWhiteCanvasDoesNotOverflowItsSums() {
    assertThat(paint(List.of(view(300, ColorMatrix.linear(0, 255), CONTRAST)))).isOne();
  }

  @Test
  void nothingOfAnAbandonedBatchRuns() {
    add(view(20, new Resize(new Size(9, 9), Sampling.BICUBIC), CONTRAST));
    add(view(20, new Filter.Median(3)));
    renderer.clear();
    stream.reset();
    assertThat(launches(List.of(view(9)))).isOne();
  }
}
