package io.augstream.sample;

import io.augstream.image.Picture;

/**
 * One input image with all that came with it.
 *
 * @param repeat tells apart the copies of one id within an epoch, so that each is drawn afresh
 * @param extra the input's other JSON fields, as the text of one JSON object
 */
public record Sample(
    String id, int repeat, Picture picture, Annotations annotations, String extra) {
  public static final String NO_EXTRA = "{}";

  /** A sample with no targets. */
  public static Sample of(String id, Picture picture) {
    return new Sample(id, 0, picture, Annotations.NONE, NO_EXTRA);
  }

  public Sample with(Annotations given) {
    return new Sample(id, repeat, picture, given, extra);
  }

  public Sample with(Picture given) {
    return new Sample(id, repeat, given, annotations, extra);
  }
}
