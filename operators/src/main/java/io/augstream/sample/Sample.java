package io.augstream.sample;

import io.augstream.image.Bytes;
import io.augstream.image.Picture;
import java.util.Map;

/**
 * One input image with all that came with it.
 *
 * @param repeat tells apart the copies of one id within an epoch, so that each is drawn afresh
 * @param extra the input's other JSON fields, as the text of one JSON object
 * @param members the other files that share its stem in a tar, by what follows the stem
 */
public record Sample(
    String id,
    int repeat,
    Picture picture,
    Annotations annotations,
    String extra,
    Map<String, Bytes> members) {
  public static final String NO_EXTRA = "{}";

  public Sample(String id, int repeat, Picture picture, Annotations annotations, String extra) {
    this(id, repeat, picture, annotations, extra, Map.of());
  }

  /** A sample with no targets. */
  public static Sample of(String id, Picture picture) {
    return new Sample(id, 0, picture, Annotations.NONE, NO_EXTRA);
  }

  public Sample with(Annotations given) {
    return new Sample(id, repeat, picture, given, extra, members);
  }

  /** A later turn of this sample. */
  public Sample repeated(int more) {
    return new Sample(id, repeat + more, picture, annotations, extra, members);
  }

  public Sample with(Picture given) {
    return new Sample(id, repeat, given, annotations, extra, members);
  }
}
