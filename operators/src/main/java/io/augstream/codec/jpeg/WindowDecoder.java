package io.augstream.codec.jpeg;

import io.augstream.image.Bytes;
import io.augstream.image.Rect;
import io.augstream.kernel.Idct;
import io.augstream.kernel.Lanes;
import io.augstream.kernel.YccKernels;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.DecodeRoute;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes only the wanted part of a JPEG. It owns its buffers, so each thread needs its own. */
public final class WindowDecoder {
  /** Buffers that have grown past this are not worth keeping for the next image. */
  static final long KEPT_BYTES = 64 << 20;

  /** The most pixels that are converted at once. */
  static final int RUN = 2048;

  private static final int MOST_BLOCKS = 10;

  private final McuReader reader = new McuReader();
  private final ComponentPlane[] planes = {
    new ComponentPlane(), new ComponentPlane(), new ComponentPlane()
  };
  private final Idct idct = new Idct();
  private final short[] coefficients = new short[MOST_BLOCKS * Idct.GROUP];

  /** Where each block of each of a vector's worth of MCUs has its coefficients. */
  private final int[] slots = new int[MOST_BLOCKS * Lanes.COUNT];

  private int components;

  /**
   * Decodes a window, for {@link #read}. With no usable index it walks every code of the file, so
   * that one that is cut short is rejected wherever the window falls.
   *
   * @param window of the picture at one over {@code reduction}, which is 1, 2, 4 or 8
   * @throws BadSampleException if the file is cut short or damaged
   */
  public DecodeRoute decode(
      BaselineJpeg jpeg, @Nullable Bytes seekIndex, Rect window, int reduction) {
    reader.scan.load(jpeg);
    Coverage coverage = Coverage.of(jpeg, window, reduction);
    prepare(coverage, jpeg.blocksPerMcu());
    return reader.follow(jpeg, seekIndex, index -> decodeMcus(jpeg, index, coverage.mcus()));
  }

  /**
   * Writes part of the decoded window as pixels, row after row, and perhaps the slack after them.
   */
  public void read(Rect area, int[] pixels, int to) {
    ComponentPlane luma = planes[0];
    for (int y = area.y(); y < area.bottom(); y++) {
      for (int x = area.x(); x < area.right(); x += RUN) {
        int count = Math.min(RUN, area.right() - x);
        for (int i = 0; i < components; i++) {
          planes[i].fetch(x, y, count);
        }
        if (components == 1) {
          YccKernels.gray(luma.run, luma.runStart, pixels, to, count);
        } else {
          YccKernels.toRgb(
              luma.run,
              luma.runStart,
              planes[1].run,
              planes[1].runStart,
              planes[2].run,
              planes[2].runStart,
              pixels,
              to,
              count);
        }
        to += count;
      }
    }
  }

  /** Whether an unusually large image has left so much memory here that a new decoder is better. */
  public boolean isBloated() {
    return reader.scan.bytes.length
            + planes[0].heldBytes()
            + planes[1].heldBytes()
            + planes[2].heldBytes()
        > KEPT_BYTES;
  }

  /** Lays out the planes and the coefficients. */
  private void prepare(Coverage coverage, int blocks) {
    components = coverage.samplings().size();
    for (int i = 0, first = 0; i < components; first += planes[i++].groups()) {
      planes[i].reserve(coverage.samplings().get(i), coverage.mcus());
      for (int block = 0; block < planes[i].groups(); block++) {
        for (int mcu = 0; mcu < Lanes.COUNT; mcu++) {
          slots[mcu * blocks + first + block] = first * Idct.GROUP + planes[i].slot(mcu, block);
        }
      }
    }
  }

  private void decodeMcus(BaselineJpeg jpeg, @Nullable SeekIndex index, Rect mcus) {
    int blocks = jpeg.blocksPerMcu();
    Arrays.fill(coefficients, 0, blocks * Idct.GROUP, (short) 0);
    int done = 0;
    int pending = 0;
    for (int row = mcus.y(); row < mcus.bottom(); row++) {
      reader.seek(row * jpeg.columns + mcus.x(), index);
      for (int column = 0; column < mcus.width(); column++) {
        reader.decode(coefficients, slots, pending * blocks);
        if (++pending == Lanes.COUNT) {
          transform(done);
          done += pending;
          pending = 0;
        }
      }
    }
    if (pending > 0) {
      transform(done);
    }
  }

  private void transform(int firstMcu) {
    int from = 0;
    for (int i = 0; i < components; i++) {
      planes[i].transform(idct, coefficients, from, firstMcu);
      from += planes[i].groups() * Idct.GROUP;
    }
    Arrays.fill(coefficients, 0, from, (short) 0);
  }
}
