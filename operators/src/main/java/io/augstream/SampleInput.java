package io.augstream;

import io.augstream.codec.ImageHeader;
import io.augstream.codec.ImageSource;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import io.augstream.step.Draw;
import io.augstream.targets.Targets;
import java.util.ArrayList;
import java.util.List;

/**
 * A sample as a phase finds it.
 *
 * @param key what all its draws start from
 * @param given its targets on the upright picture
 * @param sources one that all views share, or one for each
 * @param canvases one for each view, with nothing drawn yet
 */
record SampleInput(
    Sample sample, long key, Targets given, List<ImageSource> sources, List<DrawnCanvas> canvases) {
  /** Reads the header and checks the targets. */
  static SampleInput open(Sample sample, long epochKey, Pipeline pipeline, Limits limits) {
    ImageSource source = ImageSource.open(sample.picture(), limits);
    ImageHeader header = source.header();
    Targets given = Targets.of(sample.annotations(), header, pipeline.targets(), limits);
    List<DrawnCanvas> canvases = new ArrayList<>(pipeline.views().size());
    for (Pipeline.View view : pipeline.views()) {
      canvases.add(
          new DrawnCanvas(
              header.upright(),
              header.pixelFormat(),
              given,
              List.of(),
              view.output(),
              DrawnCanvas.Partners.NONE,
              0));
    }
    long key = Draw.key(Draw.key(epochKey, sample.id()), sample.repeat());
    return new SampleInput(sample, key, given, List.of(source), canvases);
  }

  /** Whether opening it takes long enough to be worth a look at the clock. */
  boolean hasTargetsToRead() {
    return sample.annotations().mask() != null || sample.annotations().boxes() != null;
  }
}
