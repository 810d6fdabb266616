// Resizes and blurs: down the columns, rounded to levels, and then along the rows. The arithmetic is
// that of kernel.Taps. A wide filter takes two of these sweeps, each with one tap the other way.
#include "render_sweep.cuh"
#include "render_taps.cuh"

namespace paint {

struct Separable : Sweep {
  Taps across, down;
};

// Keeps a sum with negative weights above zero, in levels.
constexpr int FLOOR = 96;

// A weighted sum of pixels. Red and blue share an int, and what one borrows from the other is paid
// back by the end.
struct Sum {
  u32 even = 0;
  int green = 0;

  __device__ void add(u32 pixel, int weight) {
    even += (pixel & EVEN) * weight;
    green += level(pixel, 1) * weight;
  }

  __device__ u32 rounded(int bits) const {
    if (bits == 8) return ((even + 0x00800080) >> 8 & EVEN) | ((green + 128) & 0xFF00);
    u32 lifted = even + ((FLOOR << 7) + 64) * 0x10001;
    return pack((int)((lifted & 0xFFFF) >> 7) - FLOOR, (green + 64) >> 7, (int)(lifted >> 23) - FLOOR);
  }
};

struct Line {
  Reach reach;
  int position;  // among the weights
};

__device__ inline Line lineAt(const Taps& taps, int start, int position) {
  if (taps.reaches) return {taps.reaches[position], position};
  return {{taps.shared.first + start + position, taps.shared.count}, 0};
}

__device__ inline int weightAt(const Taps& taps, Line line, int tap) {
  return __ldg(taps.weights + (line.position + tap * taps.pitch));
}

// Filters one column for each of a thread's rows. They go tap by tap, so that their loads overlap.
__device__ __forceinline__ void filterDown(const Input& in, const Taps& taps, const Line (&rows)[ROWS],
                                           int column, u32 (&pixels)[ROWS]) {
  int most = 0;
  EACH_ROW(k) most = max(most, rows[k].reach.count);
  if (most == 1) {
    EACH_ROW(k) pixels[k] = read(in, column, rowAt(in, rows[k].reach.first));
    return;
  }
  Sum sums[ROWS];
#pragma unroll 1
  for (int tap = 0; tap < most; tap++) {
    int weights[ROWS];
    EACH_ROW(k) {
      int own = min(tap, rows[k].reach.count - 1);
      weights[k] = weightAt(taps, rows[k], own);
      pixels[k] = read(in, column, rowAt(in, rows[k].reach.first + own));
    }
    EACH_ROW(k) if (tap < rows[k].reach.count) sums[k].add(pixels[k], weights[k]);
  }
  EACH_ROW(k) pixels[k] = sums[k].rounded(taps.bits);
}

KERNEL(filterSeparably, Separable) {
  const Input in = job.input;
  const Taps across = job.across, down = job.down;
  Spot spot = locate(job, index);
  Line line = lineAt(across, job.window.x, spot.i);
  Line rows[ROWS];
  EACH_ROW(k) rows[k] = lineAt(down, job.window.y, spot.row(k));
  Sum sums[ROWS];
#pragma unroll 1
  for (int tap = 0; tap < line.reach.count; tap++) {
    int weight = across.weights ? weightAt(across, line, tap) : 1 << across.bits;
    u32 column[ROWS];
    filterDown(in, down, rows, columnAt(in, line.reach.first + tap), column);
    EACH_ROW(k) sums[k].add(column[k], weight);
  }
  u32 pixels[ROWS];
  EACH_ROW(k) pixels[k] = sums[k].rounded(across.bits);
  finish(job, spot, pixels);
}

}  // namespace paint
