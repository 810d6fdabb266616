package io.augstream.agreement;

import io.augstream.agreement.Agreement.Mismatch;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import java.util.ArrayList;
import java.util.List;

/**
 * Judges two pictures of one size. No one test tells a different filter from a fault, so there are
 * several, each blind to what honest engines do differently.
 */
final class PictureComparison {
  private static final String[] CHANNELS = {"red", "green", "blue"};

  private final RgbImage actual;
  private final RgbImage reference;
  private final ErrorBudget budget;
  private final int width;
  private final int height;
  private final byte[] contrast;
  private final boolean[] rims;
  private final double drift;
  private final List<Mismatch> mismatches = new ArrayList<>();
  private long absoluteSum;
  private int largest;

  PictureComparison(RgbImage actual, RgbImage reference, ErrorBudget budget) {
    this.actual = actual;
    this.reference = reference;
    this.budget = budget;
    width = actual.size().width();
    height = actual.size().height();
    contrast = LocalContrast.of(reference, budget.reach());
    rims = budget.rims(actual.size());
    drift = budget.drift(reference);
  }

  Agreement judge() {
    checkChannels();
    checkPixels();
    double shift = ShiftEstimator.between(actual, reference, budget, rims);
    // On a gentle ramp, rounding that leans one way looks just like an offset.
    boolean pastRounding = largest > Tolerances.FLOOR + budget.levels() + drift;
    if (pastRounding
        && shift > Math.max(Tolerances.SHIFT, Tolerances.SHIFT_PER_REACH * budget.reach())) {
      fail(Check.SHIFT, "is offset by about " + rounded(shift) + " pixels");
    }
    checkTiles();
    checkMean();
    return new Agreement(
        mismatches, new Distance((double) absoluteSum / actual.pixels().length, largest, shift));
  }

  /** The difference of two channels changes sign if they are swapped, however pale the picture. */
  private void checkChannels() {
    byte[] a = actual.pixels();
    byte[] b = reference.pixels();
    for (int channel = 0; channel < 3; channel++) {
      int next = (channel + 1) % 3;
      long product = 0;
      for (int i = 0; i < a.length; i += 3) {
        int first = (a[i + channel] & 0xFF) - (a[i + next] & 0xFF);
        int second = (b[i + channel] & 0xFF) - (b[i + next] & 0xFF);
        product += (long) first * second;
      }
      // Two differences of opposite sign that are within the drift of each other multiply to less.
      double least = Tolerances.FLOOR + drift / 2;
      if (-product > least * least * contrast.length) {
        fail(Check.CHANNELS, "has " + CHANNELS[channel] + " and " + CHANNELS[next] + " reversed");
        return;
      }
    }
  }

  private void checkPixels() {
    double floor = Tolerances.FLOOR + Tolerances.PEAK * budget.levels() + drift;
    // Resampling twice can wipe out a fine pattern that the fused picture alone still shows.
    byte[] own = budget.mayBeFused() ? LocalContrast.of(actual, 1) : contrast;
    int[] inRow = new int[height];
    int[] inColumn = new int[width];
    int jumped = 0;
    int outliers = 0;
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        int pixel = y * width + x;
        int around = Math.max(contrast[pixel] & 0xFF, (own[pixel] & 0xFF) / 2);
        around = Math.max(around, unseen(pixel));
        double excess = measure(pixel) - floor - budget.slack() * around;
        if (excess > budget.jump()) {
          outliers++;
          inRow[y]++;
          inColumn[x]++;
        } else if (excess > 0) {
          jumped++;
        }
      }
    }
    if (tooMany(outliers, contrast.length, Tolerances.OUTLIERS)
        || tooMany(jumped, contrast.length, Tolerances.JUMPED)) {
      fail(
          Check.PIXELS,
          "has " + (outliers + jumped) + " of " + contrast.length + " pixels past their tolerance");
    } else {
      checkLines("row", inRow, width);
      checkLines("column", inColumn, height);
    }
  }

  private int unseen(int pixel) {
    return rims[pixel] ? Tolerances.RIM_CONTRAST : 0;
  }

  /** The largest difference among a pixel's channels, which is also added to the distance. */
  private int measure(int pixel) {
    int worst = 0;
    for (int i = 3 * pixel; i < 3 * pixel + 3; i++) {
      int difference = Math.abs((actual.pixels()[i] & 0xFF) - (reference.pixels()[i] & 0xFF));
      absoluteSum += difference;
      worst = Math.max(worst, difference);
    }
    largest = Math.max(largest, worst);
    return worst;
  }

  private void checkLines(String kind, int[] outliers, int length) {
    for (int line = 0; line < outliers.length; line++) {
      if (tooMany(outliers[line], length, Tolerances.LINE_OUTLIERS)) {
        fail(
            Check.PIXELS,
            "has " + outliers[line] + " pixels of " + kind + " " + line + " past their tolerance");
        return;
      }
    }
  }

  /** Tiles at the right and bottom overlap their neighbors, so that none is a sliver. */
  private void checkTiles() {
    int across = Math.min(width, Tolerances.TILE);
    int down = Math.min(height, Tolerances.TILE);
    // The mean of a smaller tile evens out less.
    double share = Math.min(1, Tolerances.TILE_SLACK * Tolerances.TILE / Math.min(across, down));
    int tiles = 0;
    int outliers = 0;
    int jumped = 0;
    for (int y = 0; y < height; y += down) {
      for (int x = 0; x < width; x += across) {
        Rect tile = new Rect(Math.min(x, width - across), Math.min(y, height - down), across, down);
        // A hard edge along the rim has half of its contrast out of sight.
        boolean rim = budget.mayBeFused() && !actual.size().bounds().contains(tile.grown(1, 1));
        double excess = excessOfMean(tile, rim ? 2 * share : share);
        if (excess > budget.jump() + Tolerances.LONE_TILE) {
          fail(Check.PIXELS, "is " + rounded(excess) + " levels past its tolerance over " + tile);
          return;
        }
        tiles++;
        outliers += excess > budget.jump() ? 1 : 0;
        jumped += excess > 0 ? 1 : 0;
      }
    }
    if (tooMany(outliers, tiles, Tolerances.OUTLIERS)
        || tooMany(jumped, tiles, Tolerances.JUMPED)) {
      fail(Check.PIXELS, "has " + jumped + " of " + tiles + " tiles past their tolerance");
    }
  }

  private void checkMean() {
    double share = Tolerances.PICTURE_SLACK + (double) Tolerances.TILE / Math.min(width, height);
    double excess = excessOfMean(actual.size().bounds(), share) - Tolerances.JUMPED * budget.jump();
    if (excess > 0) {
      fail(Check.PIXELS, "has a mean " + rounded(excess) + " levels past its tolerance");
    }
  }

  /** The levels by which the worst channel's mean over an area passes its tolerance. */
  private double excessOfMean(Rect area, double shareOfSlack) {
    byte[] a = actual.pixels();
    byte[] b = reference.pixels();
    long red = 0;
    long green = 0;
    long blue = 0;
    double contrasts = 0;
    for (int y = area.y(); y < area.bottom(); y++) {
      for (int pixel = y * width + area.x(); pixel < y * width + area.right(); pixel++) {
        red += (a[3 * pixel] & 0xFF) - (b[3 * pixel] & 0xFF);
        green += (a[3 * pixel + 1] & 0xFF) - (b[3 * pixel + 1] & 0xFF);
        blue += (a[3 * pixel + 2] & 0xFF) - (b[3 * pixel + 2] & 0xFF);
        // At a rim, light is gained or lost and not only moved.
        contrasts += Math.max(shareOfSlack * (contrast[pixel] & 0xFF), unseen(pixel));
      }
    }
    long worst = Math.max(Math.abs(red), Math.max(Math.abs(green), Math.abs(blue)));
    return (worst - budget.slack() * contrasts) / area.pixels()
        - Tolerances.FLOOR
        - budget.levels()
        - drift;
  }

  private static boolean tooMany(int count, int among, double share) {
    return count > Tolerances.FEW && count > share * among;
  }

  private static double rounded(double value) {
    return Math.round(100 * value) / 100.0;
  }

  private void fail(Check check, String reason) {
    mismatches.add(new Mismatch(check, reason));
  }
}
