package io.augstream.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.Augmenter;
import io.augstream.Engines;
import io.augstream.image.PixelFormat;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.primitive.Primitive;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Output;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import io.augstream.step.Canvas;
import io.augstream.step.Composite;
import io.augstream.step.Draw;
import io.augstream.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** One step with its arguments, to be drawn or run. */
public final class Trial {
  /** Those that run anywhere. The engines' contract holds cuda to the same primitives. */
  public static final List<String> ENGINES = List.of("fused", "native");

  /** Enough to tell a share within about two points in a hundred. */
  public static final int DRAWS = 4000;

  private final Pipeline pipeline;

  private Trial(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  /** A whole pipeline file. */
  public static Trial of(String text) {
    return new Trial(Pipelines.parse("test", text));
  }

  /** One step, in a file that may have more top-level lines. */
  public static Trial of(String step, String arguments, String... lines) {
    return of("steps: [{" + step + ": {" + arguments + "}}]\n" + String.join("\n", lines));
  }

  public Pipeline pipeline() {
    return pipeline;
  }

  public Step step() {
    return pipeline.steps().get(0);
  }

  /** The same, with all that the step draws put through a filter. */
  Trial filtered(UnaryOperator<List<Primitive>> filter) {
    Step step = step();
    Step wrapped =
        Composite.eachOnce(List.of(step), (draw, canvas) -> filter.apply(step.draw(draw, canvas)));
    Pipeline p = pipeline;
    return new Trial(
        new Pipeline(
            p.name(),
            p.seed(),
            true,
            p.reorder(),
            List.of(wrapped),
            p.views(),
            p.targets(),
            p.output(),
            p.resolved(),
            p.digest()));
  }

  /** One draw, on a canvas with these boxes, a partner of its own size and no other targets. */
  public List<Primitive> draw(long seed, Size size, float[]... boxes) {
    return step().draw(Draw.seeded(seed), new BareCanvas(size, boxes));
  }

  /** {@link #DRAWS} draws. */
  public List<List<Primitive>> draws(Size size, float[]... boxes) {
    return IntStream.range(0, DRAWS).mapToObj(seed -> draw(seed, size, boxes)).toList();
  }

  /** All the primitives of one type in {@link #draws}. */
  public <P extends Primitive> List<P> drawn(Class<P> type, Size size) {
    return draws(size).stream()
        .flatMap(List::stream)
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }

  /** A number from each of those. */
  public <P extends Primitive> double[] drawn(
      Class<P> type, Size size, ToDoubleFunction<P> number) {
    return drawn(type, size).stream().mapToDouble(number).toArray();
  }

  /** The canvas that the first draw leaves. */
  public Size sizeAfter(Size input) {
    return Primitive.sizeAfter(input, draw(0, input));
  }

  /** The outcomes of a record, with bytes of their own. */
  public List<Outcome> run(String engine, List<Sample> record, long epoch) {
    List<Outcome> outcomes = new ArrayList<>();
    try (Augmenter augmenter = new Augmenter(pipeline, Engines.create(engine), Limits.DEFAULT)) {
      augmenter.process(
          record,
          0,
          epoch,
          outcome ->
              outcomes.add(outcome instanceof Outcome.Augmented made ? made.copy() : outcome));
    }
    return outcomes;
  }

  /** What each engine makes of the record's first sample, which must be delivered. */
  public List<Outcome.Augmented> onEachEngine(Sample... record) {
    return ENGINES.stream()
        .map(engine -> delivered(run(engine, List.of(record), 0).get(0)))
        .toList();
  }

  /** Asserts that every engine makes these levels, red, green and blue for each pixel in turn. */
  public void assertMakes(RgbImage input, int tolerance, int... levels) {
    List<String> wrong = new ArrayList<>();
    for (String engine : ENGINES) {
      byte[] made = made(engine, input).pixels();
      assertThat(made).as(engine).hasSameSizeAs(levels);
      IntStream.range(0, made.length)
          .filter(i -> Math.abs((made[i] & 0xFF) - levels[i]) > tolerance)
          .limit(3)
          .forEach(
              i ->
                  wrong.add(
                      "%s has %d for %d at %d".formatted(engine, made[i] & 0xFF, levels[i], i)));
    }
    assertThat(wrong).isEmpty();
  }

  /** Asserts that every engine turns one gray picture into the other; see {@link Pictures#gray}. */
  public void assertMakes(String input, String expected) {
    assertThat(
            ENGINES.stream()
                .map(engine -> engine + ": " + Pictures.text(made(engine, Pictures.gray(input)))))
        .isEqualTo(ENGINES.stream().map(engine -> engine + ": " + expected).toList());
  }

  /** The one picture that an engine makes of this. */
  public RgbImage made(String engine, RgbImage input) {
    return picture(delivered(run(engine, List.of(Sample.of("a", input)), 0).get(0)), "");
  }

  /** A view's image, in levels. {@code suffix} is empty, or such as {@code .1}. */
  public RgbImage picture(Outcome.Augmented outcome, String suffix) {
    Tensor image = outcome.tensor("image" + suffix);
    boolean planar = pipeline.output().layout() == Output.Layout.CHW;
    List<Integer> shape = image.shape();
    RgbImage picture =
        RgbImage.black(new Size(shape.get(planar ? 2 : 1), shape.get(planar ? 1 : 0)));
    int plane = image.elements() / 3;
    for (int i = 0; i < image.elements(); i++) {
      double element = image.get(planar ? i % 3 * plane + i / 3 : i);
      picture.pixels()[i] = (byte) Math.round(pipeline.output().level(i % 3, element));
    }
    return picture;
  }

  public static Outcome.Augmented delivered(Outcome outcome) {
    assertThat(outcome).isInstanceOf(Outcome.Augmented.class);
    return (Outcome.Augmented) outcome;
  }

  public static double[] elements(Tensor tensor) {
    return IntStream.range(0, tensor.elements()).mapToDouble(tensor::get).toArray();
  }

  private record BareCanvas(Size size, float[][] boxes) implements Canvas {
    @Override
    public PixelFormat pixelFormat() {
      return PixelFormat.RGB8;
    }

    @Override
    public Canvas after(List<Primitive> primitives) {
      return new BareCanvas(Primitive.sizeAfter(size, primitives), boxes);
    }

    @Override
    public int output() {
      return 0;
    }

    @Override
    public List<Size> partners() {
      return List.of(size, size);
    }

    @Override
    public int position() {
      return 0;
    }

    @Override
    public float[][][] keypoints() {
      return new float[0][][];
    }

    @Override
    public Map<Integer, Integer> classAreas(Rect area) {
      return Map.of();
    }
  }
}
