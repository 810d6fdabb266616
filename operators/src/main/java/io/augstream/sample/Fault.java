package io.augstream.sample;

import io.augstream.image.Labeled;

/** Why a sample was rejected. The set is small and closed, since it labels a metric. */
public enum Fault implements Labeled {
  /** Not an image that we read, or a damaged one. */
  UNREADABLE,
  CUT_SHORT,
  TOO_LARGE,
  BAD_TARGETS,
  /** A step can't be applied to this image, such as a crop larger than it. */
  UNFIT,
  /** The record around the sample is malformed, or its headers are. */
  BAD_RECORD,
  /** A fault of ours, or of a custom step, that this sample brings out and others do not. */
  INTERNAL
}
