package io.augstream.batch;

import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.sample.Annotations;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Sample;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Writes samples as a WebDataset tar with numbered stems. Equal samples give equal bytes. */
public final class BatchWriter {
  /** The two blank blocks that end a tar. */
  public static final int END_BYTES = 2 * TarHeader.BLOCK;

  private static final int STEM_DIGITS = 9;

  /** A header has 100 bytes for a name. */
  private static final int LONGEST_EXTENSION = 80;

  private record Part(String extension, Bytes content) {}

  private BatchWriter() {}

  /** One record's value. The samples' pictures must still be encoded. */
  public static byte[] write(List<Sample> samples) {
    return write(samples, 0, END_BYTES);
  }

  /** A stretch of a shard, with no end marker, whose stems count on from {@code firstStem}. */
  public static byte[] members(List<Sample> samples, long firstStem) {
    return write(samples, firstStem, 0);
  }

  /** The bytes that a sample takes in a tar. */
  public static long bytes(Sample sample) {
    return bytes(parts(sample));
  }

  static EncodedImage image(Sample sample) {
    if (sample.picture() instanceof EncodedImage image) {
      return image;
    }
    throw new IllegalArgumentException(sample.id() + " is decoded, and a batch holds image files");
  }

  private static byte[] write(List<Sample> samples, long firstStem, int endBytes) {
    List<List<Part>> all = samples.stream().map(BatchWriter::parts).toList();
    byte[] tar =
        new byte[Math.toIntExact(all.stream().mapToLong(BatchWriter::bytes).sum() + endBytes)];
    int position = 0;
    for (int i = 0; i < all.size(); i++) {
      String number = Long.toString(firstStem + i);
      String stem = "0".repeat(Math.max(0, STEM_DIGITS - number.length())) + number;
      for (Part part : all.get(i)) {
        Bytes content = part.content();
        TarHeader.write(tar, position, stem + "." + part.extension(), content.length());
        position += TarHeader.BLOCK;
        System.arraycopy(content.array(), content.offset(), tar, position, content.length());
        position += (int) TarHeader.padded(content.length());
      }
    }
    return tar;
  }

  private static long bytes(List<Part> parts) {
    return parts.stream()
        .mapToLong(part -> TarHeader.BLOCK + TarHeader.padded(part.content().length()))
        .sum();
  }

  /** The JSON comes first and the image last, so that no cut leaves a sample that looks whole. */
  private static List<Part> parts(Sample sample) {
    EncodedImage image = image(sample);
    Annotations targets = sample.annotations();
    List<Part> parts = new ArrayList<>();
    parts.add(new Part(Stem.JSON, Bytes.of(SampleJson.write(sample))));
    if (targets.label() != null) {
      byte[] digits = targets.label().toString().getBytes(StandardCharsets.US_ASCII);
      parts.add(new Part(Stem.LABEL, Bytes.of(digits)));
    }
    if (targets.mask() != null) {
      parts.add(new Part(Stem.MASK, targets.mask()));
    }
    sample.members().forEach((extension, content) -> parts.add(member(extension, content)));
    if (image.seekIndex() != null) {
      parts.add(new Part(Stem.SEEK, image.seekIndex()));
    }
    parts.add(new Part(extension(image.bytes()), image.bytes()));
    return parts;
  }

  private static Part member(String extension, Bytes content) {
    if (extension.getBytes(StandardCharsets.UTF_8).length > LONGEST_EXTENSION) {
      throw new BadSampleException(
          Fault.BAD_RECORD,
          "its member ." + extension + " has over " + LONGEST_EXTENSION + " bytes after the stem");
    }
    return new Part(extension, content);
  }

  /** For other readers, which choose a decoder by name. The formats' first bytes all differ. */
  private static String extension(Bytes image) {
    return switch (image.length() == 0 ? 0 : image.at(0)) {
      case 0x89 -> "png";
      case 'R' -> "webp";
      case 'B' -> "bmp";
      case 'P' -> "ppm";
      case 'I', 'M' -> "tiff";
      default -> "jpg";
    };
  }
}
