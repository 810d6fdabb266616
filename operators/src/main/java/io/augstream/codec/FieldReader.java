package io.augstream.codec;

import io.augstream.image.Bytes;
import io.augstream.image.Orientation;
import io.augstream.image.PixelFormat;
import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;

/** Reads the numbers in a file. One that lies past the end means that the file is cut short. */
record FieldReader(Bytes file, ImageFormat format, boolean bigEndian) {
  /** OpenCV's limit, for every format. It keeps a row's bytes within an array. */
  private static final int MAX_SIDE = 1 << 20;

  int u8(long position) {
    return (int) unsigned(position, 1);
  }

  int u16(long position) {
    return (int) unsigned(position, 2);
  }

  long u32(long position) {
    return unsigned(position, 4);
  }

  long unsigned(long position, int bytes) {
    require(position, bytes);
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value = value << 8 | file.at((int) position + (bigEndian ? i : bytes - 1 - i));
    }
    return value;
  }

  Bytes slice(long position, long count) {
    require(position, count);
    return file.slice((int) position, (int) count);
  }

  boolean holds(long position, long count) {
    return position >= 0 && count >= 0 && count <= file.length() - position;
  }

  void require(long position, long count) {
    if (!holds(position, count)) {
      throw cutShort();
    }
  }

  BadSampleException cutShort() {
    return new BadSampleException(
        Fault.CUT_SHORT, "the " + format + " file is cut short after " + file.length() + " bytes");
  }

  BadSampleException damaged(String how) {
    return new BadSampleException(Fault.UNREADABLE, "the " + format + " file is damaged: " + how);
  }

  /** The rejection of a sound file whose content we can't use. */
  BadSampleException unusable(String content) {
    return new BadSampleException(Fault.UNREADABLE, "the " + format + " file holds " + content);
  }

  void requireSide(long pixels) {
    if (pixels > MAX_SIDE) {
      throw new BadSampleException(
          Fault.TOO_LARGE,
          "the %s file has a side of %s pixels, over the limit of %s"
              .formatted(format, pixels, MAX_SIDE));
    }
  }

  /** The header of a file that claims this size. */
  ImageHeader header(long width, long height, Orientation orientation, Limits limits) {
    limits.checkPixels("the image", width, height);
    if (width < 1 || height < 1) {
      throw damaged("its header gives a size of " + width + " x " + height);
    }
    requireSide(Math.max(width, height));
    return new ImageHeader(
        format, new Size((int) width, (int) height), orientation, PixelFormat.RGB8);
  }
}
