package io.augstream.benchmarks.input;

import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.step.Draw;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Paints one seeded scene: sky, clouds, ridges, a meadow and balloons. Like a photograph it has
 * smooth areas, sharp edges, detail at every scale and sensor grain. Lengths are in picture
 * heights.
 */
final class Landscape {
  private static final int RIDGES = 4;

  /** The zenith, the horizon and the meadow: by day, at sunset, in autumn and in winter. */
  private static final int[][] PALETTES = {
    {0x2F6FD0, 0xCFE6F7, 0x5C9432},
    {0x3B3F8F, 0xFFB877, 0x6B7A2A},
    {0x4A8FC0, 0xF3E6C8, 0xC08A2E},
    {0x5578B0, 0xF0D8E0, 0xB8C8D8}
  };

  private static final int[] BRIGHTS = {0xE63946, 0xFFC233, 0x1D9BF0, 0xF7F3EA, 0x9B4DCA, 0xFF7A29};

  private final Size size;
  private final int seed;
  private final int[] palette;
  private final double horizon;
  private final int flowers;
  private final List<Balloon> balloons = new ArrayList<>();
  private final double[] color = new double[3];

  private record Balloon(double x, double y, double radius, int stripe, int otherStripe) {}

  Landscape(long seed, Size size) {
    Draw draw = Draw.seeded(seed);
    this.size = size;
    this.seed = draw.nextInt();
    palette = PALETTES[kind(seed)];
    horizon = draw.uniform(0.3, 0.5);
    flowers = BRIGHTS[draw.nextInt(BRIGHTS.length)];
    for (int count = draw.integer(1, 4); count > 0; count--) {
      int stripe = draw.nextInt(BRIGHTS.length);
      balloons.add(
          new Balloon(
              draw.uniform(0.1, 0.9) * size.width() / size.height(),
              draw.uniform(0.15, 0.55),
              draw.uniform(0.05, 0.17),
              BRIGHTS[stripe],
              BRIGHTS[(stripe + draw.integer(1, BRIGHTS.length - 1)) % BRIGHTS.length]));
    }
    balloons.sort(Comparator.comparingDouble(Balloon::radius));
  }

  /** Which palette a seed's scene has. */
  static int kind(long seed) {
    return Math.floorMod(seed, PALETTES.length);
  }

  RgbImage paint() {
    RgbImage picture = RgbImage.black(size);
    double[] crests = new double[RIDGES];
    for (int column = 0; column < size.width(); column++) {
      double x = (double) column / size.height();
      for (int ridge = 0; ridge < RIDGES; ridge++) {
        crests[ridge] =
            horizon + 0.09 * ridge + fractal(2 * x, 9 * ridge, 7, 0.5) / (6 + 4 * ridge);
      }
      for (int row = 0; row < size.height(); row++) {
        double y = (double) row / size.height();
        paintPoint(x, y, crests);
        double grain = 3 * lattice(column, row + 7919);
        for (int channel = 0; channel < 3; channel++) {
          double level = color[channel] + grain + 1.5 * lattice(3 * column + channel, -row);
          picture.pixels()[3 * (row * size.width() + column) + channel] =
              (byte) Math.max(0, Math.min(255, Math.round(level)));
        }
      }
    }
    return picture;
  }

  private void paintPoint(double x, double y, double[] crests) {
    int farthest = RIDGES - 1;
    while (farthest >= 0 && coverage(y - crests[farthest]) < 1) {
      farthest--;
    }
    if (farthest < 0) {
      cover(palette[0], 1, 1);
      cover(palette[1], 1, y / (horizon + 0.1));
      cover(0xFFFFFF, 1, 1.2 * fractal(2.5 * x, 7 * y + 40, 5, 0.55));
    }
    for (int ridge = Math.max(0, farthest); ridge < RIDGES; ridge++) {
      double opacity = coverage(y - crests[ridge]);
      if (opacity > 0) {
        paintGround(x, y, ridge, opacity);
      }
    }
    for (Balloon balloon : balloons) {
      paintBalloon(balloon, (x - balloon.x) / balloon.radius, (y - balloon.y) / balloon.radius);
    }
  }

  private void paintGround(double x, double y, int ridge, double opacity) {
    double relief = fractal(9 * x + 50 * ridge, 12 * y, 6, 0.85);
    if (ridge < RIDGES - 1) {
      cover(ridge == 0 ? 0x5A6488 : 0x2F5A3C, 1 + 0.35 * relief, opacity);
      cover(palette[1], 0.9, opacity * (0.45 - 0.2 * ridge));
      return;
    }
    cover(palette[2], 0.9 + 0.2 * relief + 0.3 * noise(260 * x + 20 * relief, 70 * y), opacity);
    cover(flowers, 1, opacity * Math.min(1, 9 * (noise(70 * x, 90 * y) + 0.4 * y - 1)));
  }

  /** Takes a point in radii from the balloon's center. */
  private void paintBalloon(Balloon balloon, double u, double v) {
    if (Math.abs(u) > 1.1 || v < -1.1 || v > 1.7) {
      return;
    }
    double basket = Math.min(0.13 - Math.abs(u), 0.1 - Math.abs(v - 1.5));
    cover(0x5B3A1E, 1, coverage(basket * balloon.radius));
    double halfWidth = v < 0.5 ? Math.sqrt(Math.max(0, 1 - v * v)) : 0.866 - 0.85 * (v - 0.5);
    double inside = v < 0.5 ? 1 - Math.hypot(u, v) : Math.min(halfWidth - Math.abs(u), 1.3 - v);
    double opacity = coverage(inside * balloon.radius);
    if (opacity > 0) {
      double around = Math.asin(Math.max(-1, Math.min(1, u / Math.max(halfWidth, 1e-3))));
      double light = 0.95 - 0.2 * around - 0.12 * v;
      cover(balloon.stripe, light, opacity);
      cover(
          balloon.otherStripe,
          light,
          opacity * coverage(Math.sin(8 * around) * balloon.radius / 8));
    }
  }

  /** How much of a pixel lies inside an edge that is this far behind it. */
  private double coverage(double depth) {
    return Math.max(0, Math.min(1, depth * size.height() + 0.5));
  }

  private void cover(int rgb, double light, double opacity) {
    double share = Math.max(0, Math.min(1, opacity));
    for (int channel = 0; channel < 3; channel++) {
      color[channel] += share * (light * (rgb >> (16 - 8 * channel) & 0xFF) - color[channel]);
    }
  }

  private double fractal(double x, double y, int octaves, double persistence) {
    double sum = 0;
    double weight = 0.7;
    for (int octave = 0; octave < octaves; octave++) {
      sum += weight * noise(x * (1 << octave) + 17.3 * octave, y * (1 << octave));
      weight *= persistence;
    }
    return sum;
  }

  /** Smooth value noise, from -1 to 1. */
  private double noise(double x, double y) {
    int left = (int) Math.floor(x);
    int top = (int) Math.floor(y);
    double across = ease(x - left);
    double upper = lattice(left, top) * (1 - across) + lattice(left + 1, top) * across;
    double lower = lattice(left, top + 1) * (1 - across) + lattice(left + 1, top + 1) * across;
    return upper + (lower - upper) * ease(y - top);
  }

  private static double ease(double t) {
    return t * t * (3 - 2 * t);
  }

  private double lattice(int x, int y) {
    return Draw.key(seed, ((long) x << 32) + y) * 0x1p-63;
  }
}
