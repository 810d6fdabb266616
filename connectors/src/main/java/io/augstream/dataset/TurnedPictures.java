package io.augstream.dataset;

import io.augstream.batch.Entry;
import io.augstream.codec.ClassIds;
import io.augstream.codec.ImageHeader;
import io.augstream.codec.ImageHeaders;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Orientation;
import io.augstream.sample.Annotations;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import io.augstream.sample.TargetsOn;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Settles which picture targets are on, where EXIF turns or mirrors it. Labelling tools differ, and
 * a wrong guess moves every object with no other sign.
 */
final class TurnedPictures {
  /** Most headers end within the first size, and those with a thumbnail within the second. */
  private static final List<Integer> HEADER_BYTES = List.of(4 << 10, 128 << 10);

  private static final String DOUBT =
      "EXIF turns or mirrors it, so its targets could be on either of two pictures; give"
          + " --targets-on upright if they were drawn on the one that viewers show, or"
          + " --targets-on stored if the tool ignored EXIF";

  private TurnedPictures() {}

  /**
   * Marks every sample as the user said, or else stops if one is in doubt. Only the start of each
   * file is read now, so a sample whose orientation lies deeper is rejected when it is loaded.
   */
  static void settle(Map<DataFile, List<Entry>> samples, DatasetOptions options) {
    TargetsOn stated = options.targetsOn();
    if (stated != null) {
      change(samples, (sample, limits) -> sample.with(sample.annotations().on(stated)));
      return;
    }
    // Ultralytics, whose format it is, reads YOLO's fractions on the upright picture.
    if (options.masks() == null && options.coco() == null) {
      return;
    }
    samples.entrySet().parallelStream()
        .filter(image -> isTurned(image.getKey()))
        .flatMap(image -> image.getValue().stream())
        .flatMap(entry -> Stream.ofNullable(doubt(entry)).map(doubt -> entry.id() + ": " + doubt))
        .findFirst()
        .ifPresent(
            doubt -> {
              throw new InputException(doubt);
            });
    change(
        samples,
        (sample, limits) -> {
          String doubt = doubt(sample, limits);
          if (doubt != null) {
            throw new BadSampleException(Fault.BAD_TARGETS, doubt);
          }
          return sample;
        });
  }

  private static void change(
      Map<DataFile, List<Entry>> samples, BiFunction<Sample, Limits, Sample> change) {
    samples.replaceAll(
        (image, entries) ->
            entries.stream()
                .map(it -> Entry.of(it.id(), limits -> change.apply(it.load(limits), limits)))
                .toList());
  }

  private static boolean isTurned(DataFile image) {
    for (int length : HEADER_BYTES) {
      try {
        Bytes start = image.start(length);
        return ImageHeaders.read(start, Limits.DEFAULT).orientation() != Orientation.UPRIGHT;
      } catch (IOException | BadSampleException notThisFar) {
        // It is judged when it is loaded.
      }
    }
    return false;
  }

  private static @Nullable String doubt(Entry entry) {
    try {
      return doubt(entry.load(Limits.DEFAULT), Limits.DEFAULT);
    } catch (BadSampleException rejectedAnyway) {
      return null;
    }
  }

  /**
   * A mask's own orientation tag is proof. So is its size, where a quarter turn changes it, and a
   * stated size that fits only the upright picture. The stored size is none: Label Studio states it
   * for upright boxes.
   */
  private static @Nullable String doubt(Sample sample, Limits limits) {
    ImageHeader header = ImageHeaders.read(((EncodedImage) sample.picture()).bytes(), limits);
    if (header.orientation() == Orientation.UPRIGHT) {
      return null;
    }
    Annotations targets = sample.annotations();
    boolean objects = targets.boxes() != null && targets.boxes().length > 0;
    Bytes mask = targets.mask();
    boolean doubtful =
        header.stored().equals(header.upright())
            ? objects || (mask != null && !ClassIds.isTurnedUpright(mask, limits))
            : objects
                && (targets.frame() == null
                    ? mask == null
                    : targets.frame().equals(header.stored()));
    return doubtful ? DOUBT : null;
  }
}
