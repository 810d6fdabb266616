package io.augstream.batch;

import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.sample.Annotations;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The members of a tar that make one sample. It is small, since a listing of shards holds millions.
 *
 * @param others the members that have no meaning here, by what follows the stem
 * @param flaw why these members make no sample, where there is no one image among them or a name is
 *     repeated
 */
record Stem(
    String name,
    @Nullable Extent image,
    @Nullable Extent json,
    @Nullable Extent label,
    @Nullable Extent mask,
    @Nullable Extent seek,
    Map<String, Extent> others,
    @Nullable String flaw) {
  static final String JSON = "json";
  static final String LABEL = "cls";
  static final String MASK = "mask.png";
  static final String SEEK = "seek";

  SampleJson.Summary summary(Archive archive) {
    try {
      Bytes fields = read(json, archive);
      return fields == null ? SampleJson.Summary.NONE : SampleJson.summary(fields);
    } catch (BadSampleException unreadable) {
      return SampleJson.Summary.NONE;
    }
  }

  /** The JSON's id where it has one, and else the stem after this prefix. */
  String id(SampleJson.Summary summary, String prefix) {
    return Objects.requireNonNullElse(summary.id(), prefix + name);
  }

  /** Without the members that no output holds, which then need not be read or sent. */
  Stem lessUnused() {
    if (others.isEmpty()) {
      return this;
    }
    Map<String, Extent> captions = new TreeMap<>(others);
    captions.keySet().removeIf(extension -> !Captions.isCaption(extension));
    return new Stem(name, image, json, label, mask, seek, captions, flaw);
  }

  /** Rejects the sample before any of it is read. Its index may be dropped, and so counts apart. */
  void checkBytes(Limits limits) {
    limits.checkBytes(
        "the sample",
        Stream.concat(Stream.of(image, json, label, mask), others.values().stream())
            .filter(Objects::nonNull)
            .mapToLong(Extent::size)
            .sum());
    limits.checkBytes("the seek index", seek == null ? 0 : seek.size());
  }

  /** Reads the sample. With no id in its JSON, its id is the stem after this prefix. */
  Sample sample(Archive archive, String prefix) {
    if (flaw != null) {
      throw new BadSampleException(Fault.BAD_RECORD, flaw);
    }
    Bytes file = Objects.requireNonNull(read(image, archive));
    Bytes digits = read(label, archive);
    Annotations labeled = digits == null ? Annotations.NONE : Annotations.ofLabel(number(digits));
    Map<String, Bytes> members = others.isEmpty() ? Map.of() : new TreeMap<>();
    others.forEach((extension, member) -> members.put(extension, member.read(archive, name)));
    var picture = new EncodedImage(file, read(seek, archive));
    Annotations targets = labeled.withMask(read(mask, archive));
    Sample sample = new Sample(prefix + name, 0, picture, targets, Sample.NO_EXTRA, members);
    Bytes fields = read(json, archive);
    return fields == null ? sample : SampleJson.read(fields, sample);
  }

  private @Nullable Bytes read(@Nullable Extent member, Archive archive) {
    return member == null ? null : member.read(archive, name);
  }

  private long number(Bytes file) {
    try {
      return Long.parseLong(TextFiles.text(file).strip());
    } catch (NumberFormatException notANumber) {
      throw new BadSampleException(Fault.BAD_TARGETS, name + ".cls does not hold a whole number");
    }
  }
}
