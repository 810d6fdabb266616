package io.augstream.codec.jpeg;

import io.augstream.kernel.ScanKernels;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import java.util.Arrays;

/** A JPEG's entropy-coded data as plain bits: stuffed zeros and restart markers are taken out. */
final class Scan {
  /** More than the longest MCU, which is read before its end is checked. */
  private static final int SPARE = 4096;

  /** An unfinished download may end in zeros, which would pass for codes. */
  private static final int SUSPECT_ZEROS = 64;

  private static final int END_OF_IMAGE = 0xD9;
  private static final int LONGEST_CODE = 16;

  byte[] bytes = new byte[0];

  /** Where each restart interval starts, and where the last ends, in bits. */
  private int[] bounds = new int[2];

  private int intervals;

  /** Whether the data stops at a marker that is neither the end's nor the restart that is due. */
  private boolean interrupted;

  void load(BaselineJpeg jpeg) {
    byte[] file = jpeg.file.array();
    int from = jpeg.file.offset() + jpeg.scanStart;
    int end = jpeg.file.end();
    if (bytes.length < end - from + SPARE) {
      bytes = new byte[end - from + SPARE + Math.min(end - from, 1 << 20)];
    }
    intervals = 0;
    int length = 0;
    while (true) {
      int plain = ScanKernels.findMarker(file, from, end) - from;
      System.arraycopy(file, from, bytes, length, plain);
      length += plain;
      from += plain;
      while (from < end && file[from] == -1) {
        from++;
      }
      int code = from < end ? file[from++] & 0xFF : -1;
      if (code == 0) {
        bytes[length++] = -1;
        continue;
      }
      endInterval(code < 0 ? lessPadding(length) : length);
      if (jpeg.restartInterval == 0 || code != 0xD0 + (intervals - 1) % 8) {
        interrupted = code >= 0 && code != END_OF_IMAGE;
        break;
      }
    }
    Arrays.fill(bytes, length, length + SPARE, (byte) 0);
    if (bits() < 2L * jpeg.blocksPerMcu() * jpeg.mcus()) {
      // Before anything is allocated for the size that the header claims.
      throw endsEarly(intervals);
    }
  }

  /** Whether an unusually large file has left more memory here than is worth keeping. */
  boolean isBloated() {
    return bytes.length > WindowDecoder.KEPT_BYTES;
  }

  int bits() {
    return bounds[intervals];
  }

  boolean has(int interval) {
    return interval < intervals;
  }

  int start(int interval) {
    if (!has(interval)) {
      throw endsEarly(interval);
    }
    return bounds[interval];
  }

  int end(int interval) {
    return bounds[interval + 1];
  }

  /** Why this restart interval has too few bits for its MCUs. */
  BadSampleException endsEarly(int interval) {
    if (interrupted || interval < intervals - 1) {
      return damaged("its data breaks off at a marker that is out of place");
    }
    return new BadSampleException(
        Fault.CUT_SHORT, "the JPEG is cut short: its data ends before its last pixel");
  }

  /** A code that reaches past the data is partly the zeros put there, and so proves nothing. */
  BadSampleException impossibleCode(int position) {
    return position + LONGEST_CODE > bits()
        ? endsEarly(intervals)
        : damaged("its data holds an impossible code");
  }

  private static BadSampleException damaged(String how) {
    return new BadSampleException(Fault.UNREADABLE, "the JPEG is damaged: " + how);
  }

  private void endInterval(int length) {
    if (++intervals == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * intervals);
    }
    bounds[intervals] = 8 * length;
  }

  private int lessPadding(int length) {
    int end = length;
    while (end > 0 && bytes[end - 1] == 0) {
      end--;
    }
    return length - end < SUSPECT_ZEROS ? length : end;
  }
}
