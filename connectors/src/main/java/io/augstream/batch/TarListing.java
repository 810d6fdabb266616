package io.augstream.batch;

import io.augstream.image.Bytes;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The files in a tar: ustar, PAX or GNU.
 *
 * @param damage why the listing ends before the archive's end marker, if it does
 */
record TarListing(List<Member> members, @Nullable BadSampleException damage) {
  /** Far above any path, yet small enough to read unchecked. */
  private static final int LONGEST_EXTENSION = 1 << 20;

  /** Far above any file, and far below where offsets overflow. */
  private static final long LONGEST_MEMBER = 1L << 60;

  record Member(String name, Extent extent) {}

  static boolean startsTar(Bytes start) {
    if (start.length() < TarHeader.BLOCK) {
      return false;
    }
    TarHeader header = new TarHeader(start.slice(0, TarHeader.BLOCK));
    return header.isValid() || header.isBlank();
  }

  static TarListing of(Archive archive) {
    List<Member> members = new ArrayList<>();
    try {
      list(archive, members);
      return new TarListing(members, null);
    } catch (BadSampleException damage) {
      return new TarListing(members, damage);
    }
  }

  private static void list(Archive archive, List<Member> members) {
    Map<String, String> extended = new HashMap<>();
    Map<String, Extent> byName = new HashMap<>();
    long position = 0;
    while (position + TarHeader.BLOCK <= archive.size()) {
      TarHeader header = new TarHeader(archive.read(position, TarHeader.BLOCK));
      long content = position + TarHeader.BLOCK;
      // Blank blocks are passed over, so that tars joined end to end lose nothing.
      if (header.isBlank()) {
        position = content;
        continue;
      }
      if (!header.isValid()) {
        throw damaged(position);
      }
      long size = header.size();
      switch (header.type()) {
        case 'x', 'X' -> readPax(extension(archive, content, size), position, extended);
        case 'L' -> extended.put("path", TarHeader.text(extension(archive, content, size)));
        case 'K' -> extended.put("linkpath", TarHeader.text(extension(archive, content, size)));
        case 'g' -> extension(archive, content, size);
        default -> {
          size = contentBytes(header, extended, position);
          Member member = member(header, extended, new Extent(content, size), byName);
          if (member != null) {
            members.add(member);
            byName.put(normalized(member.name()), member.extent());
          }
          extended.clear();
        }
      }
      position = content + TarHeader.padded(size);
    }
    if (position < archive.size() && archive.read(position, 1).at(0) != 0) {
      throw cutShort(archive);
    }
  }

  /** Links, devices and folders have no content, whatever size they state. */
  private static long contentBytes(TarHeader header, Map<String, String> extended, long position) {
    if (header.type() >= '1' && header.type() <= '6') {
      return 0;
    }
    String stated = extended.get("size");
    long size = stated == null ? header.size() : NumberUtils.toLong(stated, -1);
    if (size < 0 || size > LONGEST_MEMBER) {
      throw damaged(position);
    }
    return size;
  }

  /** Null unless it is a file, or a link to one. */
  private static @Nullable Member member(
      TarHeader header, Map<String, String> extended, Extent content, Map<String, Extent> byName) {
    String name = extended.getOrDefault("path", header.name());
    if (header.type() == 'S' || extended.containsKey("GNU.sparse.name")) {
      return new Member(extended.getOrDefault("GNU.sparse.name", name), Extent.SPARSE);
    }
    return switch (header.type()) {
      case '0', '7', '\0' -> new Member(name, content);
      case '1', '2' -> {
        // A hard link names a member; a symbolic one counts from its own folder.
        String link = extended.getOrDefault("linkpath", header.link());
        boolean relative = header.type() == '2' && !link.startsWith("/");
        String target = relative ? name.substring(0, name.lastIndexOf('/') + 1) + link : link;
        yield new Member(name, byName.getOrDefault(normalized(target), Extent.ELSEWHERE));
      }
      default -> null;
    };
  }

  /** Not through {@code Path}, whose rules and encoding are the host's. */
  private static String normalized(String path) {
    if (!path.contains("./")) {
      return path;
    }
    Deque<String> parts = new ArrayDeque<>();
    for (String part : path.split("/", -1)) {
      if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
        parts.removeLast();
      } else if (!part.equals(".")) {
        parts.add(part);
      }
    }
    return String.join("/", parts);
  }

  private static Bytes extension(Archive archive, long offset, long size) {
    if (size > LONGEST_EXTENSION) {
      throw damaged(offset - TarHeader.BLOCK);
    }
    if (offset + size > archive.size()) {
      throw cutShort(archive);
    }
    return archive.read(offset, (int) size);
  }

  /** Each line is "LENGTH KEY=VALUE\n", where the length counts the whole line's bytes. */
  private static void readPax(Bytes lines, long position, Map<String, String> into) {
    int start = 0;
    while (start < lines.length()) {
      int length = 0;
      int at = start;
      while (at < lines.length()
          && length <= LONGEST_EXTENSION
          && Character.isDigit(lines.at(at))) {
        length = 10 * length + lines.at(at++) - '0';
      }
      int end = start + length;
      if (end < at + 2 || end > lines.length()) {
        throw damaged(position);
      }
      String line = TarHeader.text(lines.slice(at + 1, end - at - 2));
      int equals = line.indexOf('=');
      if (equals > 0 && equals < line.length() - 1) {
        into.put(line.substring(0, equals), line.substring(equals + 1));
      }
      start = end;
    }
  }

  private static BadSampleException cutShort(Archive archive) {
    return new BadSampleException(
        Fault.CUT_SHORT, "the tar is cut short after " + archive.size() + " bytes");
  }

  private static BadSampleException damaged(long position) {
    return new BadSampleException(
        Fault.BAD_RECORD,
        "the tar has a damaged header at byte " + position + ", and can't be read past it");
  }
}
