package io.augstream;

import io.augstream.codec.ImageHeaders;
import io.augstream.engine.Engine;
import io.augstream.engine.Rendering;
import io.augstream.engine.Source;
import io.augstream.image.EncodedImage;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipeline;
import io.augstream.primitive.Primitive;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Costs;
import io.augstream.sample.DecodeRoute;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import io.augstream.step.Draw;
import io.augstream.targets.Targets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** One sample on its way through the phases. */
final class Progress {
  /**
   * With more heap than this for each pixel, a sample is not to blame for running out, and must not
   * be rejected for it. One that is to blame would fail the job again after every restart.
   */
  private static final int HEAP_BYTES_PER_PIXEL = 64;

  final Sample sample;
  final long key;

  /** For each view: what the next phase starts from, and all that has been drawn. */
  final Source[] sources;

  final Targets[] targets;
  final List<List<Primitive>> drawn;
  final List<List<Primitive>> pasted = new ArrayList<>(0);
  final Targets given;

  DecodeRoute route = DecodeRoute.NONE;
  long drawNanos;
  long decodeNanos;
  long augmentNanos;
  long targetNanos;
  private long lapStart = System.nanoTime();

  /** Reads the header and checks the targets. */
  Progress(Sample sample, long epochKey, Pipeline pipeline, Limits limits) {
    this.sample = sample;
    key = Draw.key(Draw.key(epochKey, sample.id()), sample.repeat());
    Source source;
    if (sample.picture() instanceof EncodedImage file) {
      source = new Source(file, ImageHeaders.read(file.bytes(), limits));
    } else {
      source = Source.of((RgbImage) sample.picture());
      limits.checkPixels(
          "the image", source.header().stored().width(), source.header().stored().height());
    }
    boolean annotated = sample.annotations().mask() != null || sample.annotations().boxes() != null;
    drawNanos = annotated ? lap() : 0;
    given = Targets.of(sample.annotations(), source.header(), pipeline.targets(), limits);
    int views = pipeline.views().size();
    sources = new Source[views];
    targets = new Targets[views];
    Arrays.fill(sources, source);
    Arrays.fill(targets, given);
    drawn = new ArrayList<>(Collections.nCopies(views, List.of()));
    targetNanos = annotated ? lap() : 0;
  }

  /** The time since the last lap. Reading the clock is a tenth of the cheapest sample's cost. */
  long lap() {
    long start = lapStart;
    lapStart = System.nanoTime();
    return lapStart - start;
  }

  void addDrawn(int view, List<Primitive> primitives) {
    List<Primitive> before = drawn.get(view);
    drawn.set(
        view,
        before.isEmpty()
            ? primitives
            : Stream.concat(before.stream(), primitives.stream()).toList());
  }

  /** Renders views that start from one source, and books the time. */
  void render(Engine engine, Source source, List<Rendering> views) {
    Engine.Decoding decoding;
    try {
      decoding = engine.render(source, views);
    } catch (OutOfMemoryError e) {
      Size largest = largestCanvas(source.header().upright(), views);
      if (largest.pixels() < Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_PIXEL) {
        throw e;
      }
      throw new BadSampleException(
          Fault.TOO_LARGE,
          "a picture of " + largest + " needs more memory than the heap has left (-Xmx)");
    }
    augmentNanos += lap() - decoding.nanos();
    decodeNanos += decoding.nanos();
    route = route == DecodeRoute.NONE ? decoding.route() : route;
  }

  private static Size largestCanvas(Size source, List<Rendering> views) {
    Size largest = source;
    for (Rendering view : views) {
      Size size = source;
      for (Primitive primitive : view.primitives()) {
        size = primitive.size(size);
        largest = size.pixels() > largest.pixels() ? size : largest;
      }
    }
    return largest;
  }

  Costs costs() {
    return new Costs(route, drawNanos, decodeNanos, augmentNanos, targetNanos);
  }
}
