package io.augstream.dataset;

import io.augstream.batch.ImageNames;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.Strings;

/** How much of two names is compared, where files are {@link Pairing paired} with images. */
record NameForm(Extensions extensions, boolean withCase, String imageSuffix) {
  /** Which of the two keep their extension. */
  enum Extensions {
    BOTH,
    /** The other name may be a stem already, and only happen to end like an image's name. */
    NOT_THE_IMAGES,
    NEITHER
  }

  /** An image loses whatever extension it has, since its bytes have shown that it is one. */
  String key(DataFile image, String path) {
    int extension = image.name().length() - image.stem().length();
    return comparable(
        extensions == Extensions.BOTH ? path : path.substring(0, path.length() - extension));
  }

  String key(String name) {
    return comparable(extensions == Extensions.NEITHER ? lessImageExtension(name) : name);
  }

  /** Windows tools write backslashes, and macOS stores accents apart from their letters. */
  static String plain(String name) {
    String path = Normalizer.normalize(name.replace('\\', '/'), Normalizer.Form.NFC);
    while (path.startsWith("./") || path.startsWith("../")) {
      path = path.substring(path.indexOf('/') + 1);
    }
    return path;
  }

  /** What follows each slash, the longest first. */
  static List<String> tails(String path) {
    List<String> tails = new ArrayList<>();
    for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      tails.add(path.substring(slash + 1));
    }
    return tails;
  }

  private String comparable(String name) {
    String shared = plain(Strings.CS.removeEnd(name, lessImageExtension(imageSuffix)));
    return withCase ? shared : shared.toLowerCase(Locale.ROOT);
  }

  private static String lessImageExtension(String name) {
    int dot = name.lastIndexOf('.');
    return dot >= 0 && ImageNames.isImage(name) ? name.substring(0, dot) : name;
  }
}
