package io.augstream;

import io.augstream.codec.ImageHeaders;
import io.augstream.codec.ImageSource;
import io.augstream.engine.Engine;
import io.augstream.image.EncodedImage;
import io.augstream.image.RgbImage;
import io.augstream.pipeline.Pipeline;
import io.augstream.primitive.Primitive;
import io.augstream.sample.Costs;
import io.augstream.sample.DecodeRoute;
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
  final Sample sample;
  final long key;

  /** For each view: what the next phase starts from, and all that has been drawn. */
  final ImageSource[] sources;

  final Targets[] targets;
  final List<List<Primitive>> drawn;
  final List<List<Primitive>> pasted = new ArrayList<>(0);
  final Targets given;

  DecodeRoute route = DecodeRoute.NONE;
  long drawNanos;
  long decodeNanos;
  long augmentNanos;
  long targetNanos;

  /** Reads the header and checks the targets. */
  Progress(Sample sample, long epochKey, Pipeline pipeline, Limits limits, LapTimer laps) {
    this.sample = sample;
    key = Draw.key(Draw.key(epochKey, sample.id()), sample.repeat());
    ImageSource source;
    if (sample.picture() instanceof EncodedImage file) {
      source = new ImageSource(file, ImageHeaders.read(file.bytes(), limits));
    } else {
      source = ImageSource.of((RgbImage) sample.picture());
      limits.checkPixels(
          "the image", source.header().stored().width(), source.header().stored().height());
    }
    boolean annotated = sample.annotations().mask() != null || sample.annotations().boxes() != null;
    drawNanos = annotated ? laps.next() : 0;
    given = Targets.of(sample.annotations(), source.header(), pipeline.targets(), limits);
    int views = pipeline.views().size();
    sources = new ImageSource[views];
    targets = new Targets[views];
    Arrays.fill(sources, source);
    Arrays.fill(targets, given);
    drawn = new ArrayList<>(Collections.nCopies(views, List.of()));
    targetNanos = annotated ? laps.next() : 0;
  }

  void addDrawn(int view, List<Primitive> primitives) {
    List<Primitive> before = drawn.get(view);
    drawn.set(
        view,
        before.isEmpty()
            ? primitives
            : Stream.concat(before.stream(), primitives.stream()).toList());
  }

  /** Books a task's share of its batch's time. */
  void rendered(Engine.Decoding decoding, long nanos) {
    augmentNanos += Math.max(0, nanos - decoding.nanos());
    decodeNanos += decoding.nanos();
    route = route == DecodeRoute.NONE ? decoding.route() : route;
  }

  Costs costs() {
    return new Costs(route, drawNanos, decodeNanos, augmentNanos, targetNanos);
  }
}
