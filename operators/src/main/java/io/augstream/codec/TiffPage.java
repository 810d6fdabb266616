package io.augstream.codec;

import io.augstream.sample.BadSampleException;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What a TIFF page's tags say that its numbers mean, and so whether they are a picture. */
record TiffPage(TiffDirectory directory) {
  static final int WHITE_IS_ZERO = 0;
  static final int BLACK_IS_ZERO = 1;
  static final int RGB = 2;
  static final int PALETTE = 3;
  static final int CMYK = 5;
  static final int YCBCR = 6;
  static final int LAB = 8;

  private static final int SUBFILE_TYPE = 254;
  private static final int WIDTH = 256;
  private static final int HEIGHT = 257;
  private static final int BITS_PER_SAMPLE = 258;
  private static final int PHOTOMETRIC = 262;
  private static final int DESCRIPTION = 270;
  private static final int SAMPLES_PER_PIXEL = 277;
  private static final int SOFTWARE = 305;
  private static final int COLOR_MAP = 320;
  private static final int SUB_DIRECTORIES = 330;
  private static final int EXTRA_SAMPLES = 338;
  private static final int SAMPLE_FORMAT = 339;
  private static final int YCBCR_SUBSAMPLING = 530;
  private static final int IMAGE_DEPTH = 32997;
  private static final int DNG_VERSION = 50706;

  /** Bits of the subfile type. */
  private static final int REDUCED = 1;

  private static final int TRANSPARENCY_MASK = 4;

  /** More than any pyramid has. It also ends a chain of pages that runs in a circle. */
  private static final int PAGES_SEARCHED = 64;

  /** ImageJ and tifffile may write a stack as one page, and say so only in its description. */
  private static final Pattern DESCRIBED_STACK =
      Pattern.compile("(?s)ImageJ=.*\\nimages=(?!1\\n)|\\{.*\"truncated\": true");

  long width() {
    return directory.number(WIDTH, 0);
  }

  long height() {
    return directory.number(HEIGHT, 0);
  }

  int bits() {
    return (int) directory.number(BITS_PER_SAMPLE, 1);
  }

  int bands() {
    return (int) directory.number(SAMPLES_PER_PIXEL, 1);
  }

  int photometric() {
    return (int) directory.number(PHOTOMETRIC, -1);
  }

  boolean isGray() {
    return photometric() == BLACK_IS_ZERO || photometric() == WHITE_IS_ZERO;
  }

  boolean isSigned() {
    return directory.number(SAMPLE_FORMAT, 1) == 2;
  }

  boolean isFloat() {
    return directory.number(SAMPLE_FORMAT, 1) == 3;
  }

  boolean isSubsampled() {
    return photometric() == YCBCR && directory.number(YCBCR_SUBSAMPLING, 2) != 1;
  }

  boolean isFromTifffile() {
    return directory.text(SOFTWARE).startsWith("tifffile");
  }

  boolean hasAlpha() {
    long extra = directory.number(EXTRA_SAMPLES, -1);
    // OpenCV, for one, writes alpha without saying what the fourth sample is.
    return bands() > colorBands() && (extra > 0 || (extra < 0 && photometric() == RGB));
  }

  boolean isPremultiplied() {
    return directory.number(EXTRA_SAMPLES, -1) == 1;
  }

  /** Each index's color as 0xRRGGBB. */
  int[] palette() {
    TiffDirectory.Numbers map = directory.numbers(COLOR_MAP);
    int[] colors = new int[1 << bits()];
    if (map == null || map.count() < 3L * colors.length) {
      throw directory.fields.damaged("its palette is missing or too short");
    }
    // The entries should have 16 bits, but some writers give them 8.
    long allBits = 0;
    for (int i = 0; i < 3 * colors.length; i++) {
      allBits |= map.get(i);
    }
    int shift = allBits > 0xFF ? 8 : 0;
    for (int i = 0; i < 3 * colors.length; i++) {
      int level = ((int) map.get(i) >> shift) & 0xFF;
      colors[i % colors.length] = (colors[i % colors.length] << 8) | level;
    }
    return colors;
  }

  /** Rejects a page that is neither a picture nor a mask. */
  void requireOneImage() {
    if ((isReduced() && (directory.numbers(SUB_DIRECTORIES) != null || hasLargerPage()))
        || directory.numbers(DNG_VERSION) != null) {
      throw unusable("a preview on its first page, and the full picture elsewhere");
    }
    if (colorBands() == 0) {
      throw unusable("no grey, RGB or CMYK colours (its photometric tag is " + photometric() + ")");
    }
    if (bands() < colorBands()) {
      throw directory.fields.damaged("it has too few samples for its colours");
    }
    // libtiff would convert these, but some ten levels off.
    if (photometric() == LAB) {
      throw unusable("CIE Lab colours, which are not converted to RGB");
    }
    if (isGray() && bands() > (hasAlpha() ? 2 : 1)) {
      throw unusable(
          "%s bands of %s bits that are each marked as grey (%s), not as red, green and blue"
              .formatted(
                  bands(), bits(), photometric() == BLACK_IS_ZERO ? "minisblack" : "miniswhite"));
    }
    if (hasAlpha() && photometric() != BLACK_IS_ZERO && photometric() != RGB) {
      throw unusable("alpha beside colours that are neither RGB nor grey from black");
    }
    if (bands() > (photometric() == RGB ? 4 : colorBands() + (hasAlpha() ? 1 : 0))) {
      throw unusable(bands() + " bands, which is more than its colours take");
    }
    if (!hasPlainNumbers()) {
      throw unusable("complex numbers, or samples of an unusual size (" + bits() + " bits)");
    }
    if (photometric() == PALETTE && (bits() > 8 || isSigned())) {
      throw unusable("a palette of over 256 colours");
    }
  }

  /**
   * Rejects a page that has others of its size behind it, as the bands or slices of an array do.
   * Thumbnails, a pyramid's levels and transparency masks don't count.
   */
  void requireNoStack() {
    Matcher described = DESCRIBED_STACK.matcher(directory.text(DESCRIPTION));
    long pages = pages(page -> page.width() == width() && page.height() == height());
    if (pages > 0 || described.lookingAt() || directory.number(IMAGE_DEPTH, 1) > 1) {
      String count = pages == 0 || pages == PAGES_SEARCHED ? "several" : Long.toString(pages + 1);
      throw unusable("a stack of " + count + " pages or bands of one size, not one picture");
    }
  }

  BadSampleException unusable(String content) {
    return directory.fields.unusable(content + "; save what you want of it as an RGB or grey PNG");
  }

  private int colorBands() {
    return switch (photometric()) {
      case WHITE_IS_ZERO, BLACK_IS_ZERO, PALETTE -> 1;
      case RGB, YCBCR, LAB -> 3;
      case CMYK -> 4;
      default -> 0;
    };
  }

  /** Whether all bands hold one kind of number that a matrix can take. */
  private boolean hasPlainNumbers() {
    int fewestBits = isFloat() ? 16 : isSigned() ? 8 : 1;
    boolean wholeBytes = bits() == 8 || bits() == 16 || bits() == 32 || bits() == 64;
    return bits() >= fewestBits
        && (wholeBytes || (fewestBits == 1 && bits() < 16))
        && directory.number(SAMPLE_FORMAT, 1) <= 4
        && isUniform(BITS_PER_SAMPLE)
        && isUniform(SAMPLE_FORMAT);
  }

  private boolean isUniform(int tag) {
    TiffDirectory.Numbers each = directory.numbers(tag);
    return each == null
        || LongStream.range(0, Math.min(each.count(), bands()))
            .allMatch(i -> each.get(i) == each.get(0));
  }

  private boolean isReduced() {
    return (directory.number(SUBFILE_TYPE, 0) & REDUCED) != 0;
  }

  private boolean hasLargerPage() {
    return pages(page -> page.width() > width()) > 0;
  }

  /** How many of the later pages are full images, and pass the test. */
  private long pages(Predicate<TiffPage> test) {
    return Stream.iterate(directory.next(), Objects::nonNull, TiffDirectory::next)
        .limit(PAGES_SEARCHED)
        .filter(later -> (later.number(SUBFILE_TYPE, 0) & (REDUCED | TRANSPARENCY_MASK)) == 0)
        .map(TiffPage::new)
        .filter(test)
        .count();
  }
}
