package io.augstream.batch;

import io.augstream.batch.TarListing.Member;
import io.augstream.codec.ImageHeaders;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The members that share a stem, before it is known which of them is the image. */
final class MemberGroup {
  private static final Set<String> BESIDE_IMAGE =
      Set.of(Stem.JSON, Stem.LABEL, Stem.MASK, Stem.SEEK);
  private static final int SIGNATURE_BYTES = 64;

  /** Not every hidden folder: a tar may have been made from the whole path of a cache. */
  private static final Pattern LITTER_FOLDER =
      Pattern.compile("(^|/)(__MACOSX|@eaDir|\\.ipynb_checkpoints)/");

  private final String name;
  private final Map<String, Member> byExtension = new LinkedHashMap<>(8);
  private @Nullable String flaw;

  private MemberGroup(String name) {
    this.name = name;
  }

  /** The samples, in the order of their first members. Stray files make none. */
  static List<Stem> stems(List<Member> members, Archive archive) {
    return stems(members, archive, stray -> {});
  }

  /** The same, and tells the name of each stray file. */
  static List<Stem> stems(List<Member> members, Archive archive, Consumer<String> strays) {
    List<Stem> stems = new ArrayList<>();
    for (MemberGroup group : group(members)) {
      List<Member> images = group.images(archive);
      if (!images.isEmpty() || !Collections.disjoint(BESIDE_IMAGE, group.byExtension.keySet())) {
        stems.add(group.stem(images));
      } else {
        group.byExtension.values().forEach(member -> strays.accept(member.name()));
      }
    }
    return stems;
  }

  private static List<MemberGroup> group(List<Member> members) {
    List<MemberGroup> groups = new ArrayList<>();
    Map<String, MemberGroup> byName = new HashMap<>();
    MemberGroup previous = null;
    for (Member member : members) {
      String path = member.name().startsWith("./") ? member.name().substring(2) : member.name();
      int base = path.lastIndexOf('/') + 1;
      if (ImageNames.isLitter(path.substring(base))
          || (base > 0 && LITTER_FOLDER.matcher(path).find())) {
        continue;
      }
      int dot = path.indexOf('.', base);
      String name = dot < 0 ? path : path.substring(0, dot);
      String extension = dot < 0 ? "" : path.substring(dot + 1).toLowerCase(Locale.ROOT);
      MemberGroup group = byName.get(name);
      // A name that comes round again starts another sample, as it does in WebDataset.
      if (group == null || (!group.equals(previous) && group.byExtension.containsKey(extension))) {
        group = new MemberGroup(name);
        byName.put(name, group);
        groups.add(group);
      }
      if (group.byExtension.put(extension, member) != null) {
        group.flaw = "the tar holds " + member.name() + " twice";
      }
      previous = group;
    }
    return groups;
  }

  private Stem stem(List<Member> images) {
    if (images.isEmpty()) {
      flaw = "the tar has no image with the stem " + name;
    } else if (images.size() > 1) {
      flaw =
          "%s and %s share a stem, which ends at the first dot; a sample has one image, and its mask is STEM.mask.png"
              .formatted(images.get(0).name(), images.get(1).name());
    }
    Map<String, Extent> others = new TreeMap<>();
    byExtension.forEach(
        (extension, member) -> {
          if (!BESIDE_IMAGE.contains(extension) && !images.contains(member)) {
            others.put(extension, member.extent());
          }
        });
    return new Stem(
        name,
        images.isEmpty() ? null : images.get(0).extent(),
        extent(Stem.JSON),
        extent(Stem.LABEL),
        extent(Stem.MASK),
        extent(Stem.SEEK),
        others.isEmpty() ? Map.of() : others,
        flaw);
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
      others.removeIf(member -> !looksLikeImage(member.extent(), archive));
      return others;
    }
    return plain.isEmpty() ? qualified : plain;
  }

  private static boolean looksLikeImage(Extent content, Archive archive) {
    long length = Math.min(content.size(), archive.size() - content.offset());
    return length > 0
        && ImageHeaders.looksLikeImage(
            archive.read(content.offset(), (int) Math.min(length, SIGNATURE_BYTES)));
  }

  private @Nullable Extent extent(String extension) {
    Member member = byExtension.get(extension);
    return member == null ? null : member.extent();
  }
}
