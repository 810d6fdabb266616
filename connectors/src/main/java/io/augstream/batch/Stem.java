package io.augstream.batch;

import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.sample.Annotations;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The members of a tar that make one sample. It is small, since a listing of shards holds millions.
 *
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
    @Nullable String flaw) {
  static final String JSON = "json";
  static final String LABEL = "cls";
  static final String MASK = "mask.png";
  static final String SEEK = "seek";

  /** The JSON's id where it can be told, even from a file that is otherwise bad; else the stem. */
  String id(Archive archive, String prefix) {
    try {
      Bytes fields = read(json, archive);
      return fields == null ? prefix + name : SampleJson.id(fields).orElse(prefix + name);
    } catch (BadSampleException unreadable) {
      return prefix + name;
    }
  }

  /** Rejects the sample before any of it is read. Its index may be dropped, and so counts apart. */
  void checkBytes(Limits limits) {
    limits.checkBytes(
        "the sample",
        Stream.of(image, json, label, mask).filter(Objects::nonNull).mapToLong(Extent::size).sum());
    limits.checkBytes("the seek index", seek == null ? 0 : seek.size());
  }

  /** Reads the sample. With no id in its JSON, its id is the stem after this prefix. */
  Sample sample(Archive archive, String prefix) {
    if (flaw != null) {
      throw new BadSampleException(Fault.BAD_RECORD, flaw);
    }
    Bytes file = Objects.requireNonNull(read(image, archive));
    Bytes digits = read(label, archive);
    Annotations beside =
        new Annotations(
            digits == null ? null : number(digits),
            read(mask, archive),
            null,
            null,
            null,
            null,
            null);
    Sample sample =
        Sample.of(prefix + name, new EncodedImage(file, read(seek, archive))).with(beside);
    Bytes fields = read(json, archive);
    return fields == null ? sample : SampleJson.read(fields, sample);
  }

  private @Nullable Bytes read(@Nullable Extent member, Archive archive) {
    return member == null ? null : member.read(archive, name);
  }

  private long number(Bytes file) {
    String text = new String(file.array(), file.offset(), file.length(), StandardCharsets.UTF_8);
    try {
      return Long.parseLong(text.replace("\uFEFF", "").strip());
    } catch (NumberFormatException notANumber) {
      throw new BadSampleException(Fault.BAD_TARGETS, name + ".cls does not hold a whole number");
    }
  }
}
