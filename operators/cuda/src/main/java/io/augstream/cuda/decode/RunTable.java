package io.augstream.cuda.decode;

import io.augstream.codec.jpeg.RunSink;
import io.augstream.cuda.device.CudaStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * One window's runs, as {@code Run} in {@code jpeg_runs.cu}, and just the bytes that they cover.
 */
final class RunTable implements RunSink {
  private static final int LONGS_PER_RUN = 3;
  private static final int USUAL_LONGS = 1024 * LONGS_PER_RUN;

  /** A table that has grown past this is not worth keeping for the next image. */
  private static final int KEPT_LONGS = 1 << 20;

  /**
   * Runs and their bits on the GPU.
   *
   * @param lastWord the last four bytes of {@code bits} that may be read
   */
  record Staged(long runs, int count, long bits, int lastWord) {}

  private byte[] scan = new byte[0];
  private long[] runs = new long[USUAL_LONGS];
  private int filled;

  /** Where each stretch of the scan that is needed starts and ends, in bytes. */
  private int[] spans = new int[256];

  private int lastSpan;

  /** The bytes before the last span's start that are not needed. */
  private int leftOut;

  @Override
  public void begin(byte[] given) {
    scan = given;
    runs = runs.length > KEPT_LONGS ? new long[USUAL_LONGS] : runs;
    filled = 0;
    lastSpan = 0;
    leftOut = 0;
    spans[0] = 0;
    spans[1] = 0;
  }

  @Override
  public void add(int start, int end, long predictors, int row, int from, int to, boolean joined) {
    int gap = start / 8 - spans[lastSpan + 1];
    if (gap > 0) {
      leftOut += gap;
      lastSpan += 2;
      if (lastSpan == spans.length) {
        spans = Arrays.copyOf(spans, 2 * lastSpan);
      }
      spans[lastSpan] = start / 8;
    }
    spans[lastSpan + 1] = (end + 7) / 8;
    if (filled == runs.length) {
      runs = Arrays.copyOf(runs, 2 * filled);
    }
    runs[filled++] = (start - 8L * leftOut) | (end - 8L * leftOut) << 32;
    runs[filled++] = predictors | (joined ? 1L << 48 : 0);
    runs[filled++] = row | (from & 0xFFFFL) << 32 | (long) to << 48;
  }

  Staged stage(CudaStream stream) {
    int tableBytes = Math.multiplyExact(Long.BYTES, filled);
    int lastWord = (spans[lastSpan + 1] - leftOut) / Integer.BYTES;
    CudaStream.Upload upload =
        stream.stage(Math.addExact(tableBytes, Integer.BYTES * (lastWord + 1)));
    ByteBuffer bytes = upload.bytes();
    bytes.asLongBuffer().put(runs, 0, filled);
    bytes.position(tableBytes);
    for (int span = 0; span <= lastSpan; span += 2) {
      bytes.put(scan, spans[span], spans[span + 1] - spans[span]);
    }
    return new Staged(
        upload.address(), filled / LONGS_PER_RUN, upload.address() + tableBytes, lastWord);
  }
}
