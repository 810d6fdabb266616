package io.augstream.batch;

import io.augstream.batch.TarListing.Member;
import io.augstream.codec.ImageHeaders;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Picture;
import io.augstream.sample.Annotations;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Sample;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The members of a tar that make one sample. */
final class Stem {
  static final String JSON = "json";
  static final String LABEL = "cls";
  static final String MASK = "mask.png";
  static final String SEEK = "seek";

  private static final Set<String> BESIDE_IMAGE = Set.of(JSON, LABEL, MASK, SEEK);
  private static final int SIGNATURE_BYTES = 64;

  private final String name;
  private final Map<String, Member> byExtension = new LinkedHashMap<>(8);
  private @Nullable String repeated;

  private Stem(String name) {
    this.name = name;
  }

  /** Groups members in the order of their first appearance. Stray files make no sample. */
  static List<Stem> group(List<Member> members, Archive archive) {
    List<Stem> stems = new ArrayList<>();
    Map<String, Stem> byName = new HashMap<>();
    Stem previous = null;
    for (Member member : members) {
      String path = member.name().startsWith("./") ? member.name().substring(2) : member.name();
      int base = path.lastIndexOf('/') + 1;
      if (ImageNames.isLitter(path.substring(base))) {
        continue;
      }
      int dot = path.indexOf('.', base);
      String name = dot < 0 ? path : path.substring(0, dot);
      String extension = dot < 0 ? "" : path.substring(dot + 1).toLowerCase(Locale.ROOT);
      Stem stem = byName.get(name);
      // A name that comes round again starts another sample, as it does in WebDataset.
      if (stem == null || (!stem.equals(previous) && stem.byExtension.containsKey(extension))) {
        stem = new Stem(name);
        byName.put(name, stem);
        stems.add(stem);
      }
      if (stem.byExtension.put(extension, member) != null) {
        stem.repeated = member.name();
      }
      previous = stem;
    }
    stems.removeIf(
        stem ->
            Collections.disjoint(BESIDE_IMAGE, stem.byExtension.keySet())
                && stem.images(archive).isEmpty());
    return stems;
  }

  /** The JSON's id where it can be told, even from a file that is otherwise bad; else the stem. */
  String id(Archive archive, String prefix) {
    try {
      Bytes json = read(JSON, archive);
      return json == null ? prefix + name : SampleJson.id(json).orElse(prefix + name);
    } catch (BadSampleException unreadable) {
      return prefix + name;
    }
  }

  /** The bytes that {@link #sample} would read. */
  long bytes(Archive archive) {
    return Stream.concat(
            images(archive).stream(), Stream.of(JSON, LABEL, MASK).map(byExtension::get))
        .filter(Objects::nonNull)
        .mapToLong(Member::size)
        .sum();
  }

  /** Reads the sample. With no id in its JSON, its id is the stem after this prefix. */
  Sample sample(Archive archive, String prefix) {
    if (repeated != null) {
      throw new BadSampleException(Fault.BAD_RECORD, "the tar holds " + repeated + " twice");
    }
    Picture picture = new EncodedImage(image(archive).read(archive), read(SEEK, archive));
    Bytes json = read(JSON, archive);
    Bytes label = read(LABEL, archive);
    Annotations beside =
        new Annotations(
            label == null ? null : label(label), read(MASK, archive), null, null, null, null, null);
    Sample sample = Sample.of(prefix + name, picture).with(beside);
    return json == null ? sample : SampleJson.read(json, sample);
  }

  private Member image(Archive archive) {
    List<Member> images = images(archive);
    if (images.isEmpty()) {
      throw new BadSampleException(Fault.BAD_RECORD, "the tar has no image with the stem " + name);
    }
    if (images.size() > 1) {
      throw new BadSampleException(
          Fault.BAD_RECORD,
          images.get(0).name()
              + " and "
              + images.get(1).name()
              + " share a stem, which ends at the first dot; a sample has one image, and its mask"
              + " is STEM.mask.png");
    }
    return images.get(0);
  }

  /** STEM.jpg comes before STEM.depth.png, and that before an image under any other name. */
  private List<Member> images(Archive archive) {
    List<Member> plain = new ArrayList<>(1);
    List<Member> qualified = new ArrayList<>(0);
    List<Member> others = new ArrayList<>(0);
    byExtension.forEach(
        (extension, member) -> {
          if (!BESIDE_IMAGE.contains(extension)) {
            boolean image = ImageNames.isImage(extension);
            (!image ? others : extension.contains(".") ? qualified : plain).add(member);
          }
        });
    if (plain.isEmpty() && qualified.isEmpty()) {
      others.removeIf(member -> !looksLikeImage(member, archive));
      return others;
    }
    return plain.isEmpty() ? qualified : plain;
  }

  private static boolean looksLikeImage(Member member, Archive archive) {
    long length = Math.min(member.size(), archive.size() - member.offset());
    return length > 0
        && ImageHeaders.looksLikeImage(
            archive.read(member.offset(), (int) Math.min(length, SIGNATURE_BYTES)));
  }

  private @Nullable Bytes read(String extension, Archive archive) {
    Member member = byExtension.get(extension);
    return member == null ? null : member.read(archive);
  }

  private long label(Bytes file) {
    String text = new String(file.array(), file.offset(), file.length(), StandardCharsets.UTF_8);
    try {
      return Long.parseLong(text.replace("\uFEFF", "").strip());
    } catch (NumberFormatException notANumber) {
      throw new BadSampleException(Fault.BAD_TARGETS, name + ".cls does not hold a whole number");
    }
  }
}
