package io.augstream;

import io.augstream.image.RgbImage;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Primitive;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record's samples between phases: which are still good, and what they offer each other as
 * partners. With no mixing step it does nothing ahead of time, and each sample is begun only when
 * it is to be finished.
 */
final class Mixing {
  private final List<Sample> record;
  private final Function<Sample, Progress> begin;
  private final @Nullable Progress[] progress;
  private final Outcome.@Nullable Rejected[] rejections;

  /** Each sample's place among the partners. */
  private final int[] positions;

  private final Partners[] partners;

  /** For each partner, all that was drawn for it and for the pictures in it. */
  private List<List<List<Primitive>>> histories = List.of();

  /** The last phase of one sample. */
  interface Finish {
    Outcome apply(Progress progress, int position);
  }

  Mixing(List<Sample> record, Function<Sample, Progress> begin, int views) {
    this.record = record;
    this.begin = begin;
    progress = new Progress[record.size()];
    rejections = new Outcome.Rejected[record.size()];
    positions = new int[record.size()];
    partners = new Partners[views];
    Arrays.fill(partners, Partners.NONE);
  }

  Partners partners(int view) {
    return partners[view];
  }

  /** Takes every good sample through a phase. Those that are still good become the partners. */
  void advance(ObjIntConsumer<Progress> phase) {
    List<Progress> good = new ArrayList<>();
    for (int index = 0; index < record.size(); index++) {
      try {
        if (rejections[index] == null) {
          Progress sample = begun(index);
          phase.accept(sample, positions[index]);
          progress[index] = sample;
          positions[index] = good.size();
          good.add(sample);
        }
      } catch (BadSampleException e) {
        rejections[index] = new Outcome.Rejected(record.get(index).id(), e);
      }
    }
    Arrays.setAll(partners, view -> offered(good, view));
    histories =
        good.stream()
            .map(sample -> Stream.concat(sample.drawn.stream(), sample.pasted.stream()).toList())
            .toList();
  }

  /** Notes how the partners that these primitives paste were made. */
  void notePasted(List<Primitive> primitives, Progress sample) {
    for (Primitive primitive : primitives) {
      if (primitive instanceof Paste paste) {
        for (Paste.Layer layer : paste.layers()) {
          if (layer.partner() != Paste.Layer.SELF) {
            sample.pasted.addAll(histories.get(layer.partner()));
          }
          notePasted(layer.primitives(), sample);
        }
      }
    }
  }

  Outcome finish(int index, Finish finish) {
    Outcome.Rejected rejection = rejections[index];
    try {
      return rejection != null ? rejection : finish.apply(begun(index), positions[index]);
    } catch (BadSampleException e) {
      return new Outcome.Rejected(record.get(index).id(), e);
    }
  }

  private Progress begun(int index) {
    Progress begun = progress[index];
    if (begun == null) {
      return begin.apply(record.get(index));
    }
    begun.lap(); // the time since its last phase went on other samples
    return begun;
  }

  private static Partners offered(List<Progress> good, int view) {
    List<RgbImage> images =
        good.stream().map(sample -> (RgbImage) sample.sources[view].picture()).toList();
    return new Partners(
        images,
        images.stream().map(RgbImage::size).toList(),
        good.stream().map(sample -> sample.targets[view]).toList());
  }
}
