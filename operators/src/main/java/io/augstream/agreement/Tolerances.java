package io.augstream.agreement;

/**
 * Every tolerance, in one table. Levels run from 0 to 255. A pixel's <i>contrast</i> is the range
 * of the reference's levels around it.
 */
final class Tolerances {
  /** For boxes, keypoints, weights and matrices. Masks and labels must be equal. */
  static final double TARGET = 1e-3;

  /** Levels by which a float may pass 0..255: bfloat16 rounds by up to one. */
  static final double RANGE = 1.5;

  // What each primitive adds to the error budget.

  /** Levels, for each primitive that rounds. Roundings add in quadrature. */
  static final double ROUNDING = 1;

  /** Worst cases don't coincide, and past this another picture altogether could pass. */
  static final double MAX_LEVELS = 20;

  /** Share of contrast for one interpolating warp, whose coordinates are rounded. */
  static final double WARP_SLACK = 0.15;

  /** Share of contrast for a resize: filters differ, and a JPEG may be decoded at a lower scale. */
  static final double RESIZE_SLACK = 0.5;

  /** Share of contrast where resamples may have been fused, or a nearest pixel is a close call. */
  static final double FUSED_SLACK = 1;

  /** The contrast, out of sight, that is assumed at the rim of a resampled canvas. */
  static final int RIM_CONTRAST = 96;

  /** The most pixels around which contrast is looked for. */
  static final int MAX_REACH = 32;

  /** Source pixels over which two cubic filters differ. */
  static final double CUBIC_REACH = 1.5;

  /** A turn of hue can move an error of one channel into the other two. */
  static final double HUE_GAIN = 2;

  /** A tone curve that moves more levels than this in one step has a jump there. */
  static final int STEEPEST_SLOPE = 8;

  /** The gain and the jump assumed of a curve that is decided from a histogram. */
  static final double HISTOGRAM_GAIN = 4;

  static final double HISTOGRAM_JUMP = 96;

  /** Levels that such a curve may move as a whole, because engines differ in the extremes. */
  static final double HISTOGRAM_DRIFT = 12;

  /** Levels that a block may move when a JPEG coefficient rounds the other way, at quality 50. */
  static final double JPEG_JUMP = 32;

  // How two pictures are judged.

  /** Levels that any element may differ by, on top of its error budget. */
  static final double FLOOR = 2;

  /** How many times its error budget for rounding one element may use; a mean may use it once. */
  static final double PEAK = 2;

  /** The side of a tile, in pixels. */
  static final int TILE = 8;

  /** The part of the slack that a tile's mean may use: filters move light, but keep its sum. */
  static final double TILE_SLACK = 0.3;

  /** The same for the whole picture's mean. */
  static final double PICTURE_SLACK = 0.03;

  /** Levels by which a few tiles may pass their tolerance: two filters give different moiré. */
  static final double LONE_TILE = 8;

  /** The share of pixels or tiles that may be past their tolerance, and of one row or column. */
  static final double OUTLIERS = 0.005;

  static final double LINE_OUTLIERS = 0.5;

  /** Pixels or tiles that may be past their tolerance in any picture or line, however small. */
  static final int FEW = 8;

  /** The share of pixels, or of tiles, that a jump may account for. */
  static final double JUMPED = 0.2;

  /** Pixels of systematic offset. A shift by one pixel measures about 1. */
  static final double SHIFT = 0.4;

  /** The same, for each pixel of reach, in a picture that is much enlarged. */
  static final double SHIFT_PER_REACH = 0.04;

  /** The most levels of even bias that are not taken for an offset along a ramp. */
  static final double BIAS = 2;

  /** Levels per pixel below which an offset is lost in the rounding. */
  static final double LEAST_GRADIENT = 1;

  /** Levels per pixel above which a gradient counts no more, so that no one edge decides. */
  static final double FULL_GRADIENT = 4;

  /** Where there are jumps, a difference worth more pixels of offset than this is one of them. */
  static final double JUMP_PIXELS = 4;

  /** Lines of pixels that are taken to show no offset, against the hard edges of fused warps. */
  static final double EDGE_LINES = 2;

  private Tolerances() {}
}
