package io.augstream.benchmarks.input;

import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.sample.Sample;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The images that a run was given, so that another can show it had the same.
 *
 * @param sha256 of all entries' names and checksums
 */
public record InputManifest(String sha256, List<Digest> files) {
  public record Digest(String name, int bytes, String sha256) {
    public static Digest of(String name, Bytes content) {
      return new Digest(name, content.length(), DigestUtils.sha256Hex(content.copy()));
    }
  }

  /** Takes samples whose pictures are still encoded. */
  public static InputManifest of(List<Sample> samples) {
    List<Digest> files =
        samples.stream()
            .map(sample -> Digest.of(sample.id(), ((EncodedImage) sample.picture()).bytes()))
            .toList();
    return new InputManifest(
        digest(files.stream().map(file -> file.sha256 + "  " + file.name)), files);
  }

  /** The checksum of these lines. */
  public static String digest(Stream<String> lines) {
    return DigestUtils.sha256Hex(lines.collect(Collectors.joining("\n", "", "\n")));
  }
}
