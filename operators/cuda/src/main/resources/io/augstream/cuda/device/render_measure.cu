// Sums and histograms of whole canvases. A thread takes part of a column, so a warp reads rows.
#include "render_input.cuh"

namespace paint {

struct alignas(16) Measuring {
  const u32* pixels;
  int across, down;  // ints from one pixel to the next
  void* totals;      // zeroed: three u64 sums, or 768 u32 counts
  int width, height;
  int rows;  // for each thread; at most 256, so that red's sum can't spill into blue's
  int histogram;
  int threads;
};

__device__ inline void sumColumn(const u32* pixels, int down, int rows, u64* sums) {
  u32 even = 0, green = 0;
#pragma unroll 8
  for (int row = 0; row < rows; row++) {
    u32 pixel = __ldg(pixels + row * down);
    even += pixel & EVEN;
    green += level(pixel, 1);
  }
  atomicAdd(sums, (u64)(even & 0xFFFF));
  atomicAdd(sums + 1, (u64)green);
  atomicAdd(sums + 2, (u64)(even >> 16));
}

// A run of one color is counted at once, or a fill would have every thread queue for one counter.
__device__ inline void countColumn(const u32* pixels, int down, int rows, u32* counts) {
  u32 color = __ldg(pixels), run = 1;
  for (int row = 1; row <= rows; row++, run++) {
    u32 pixel = row < rows ? __ldg(pixels + row * down) : ~color;
    if (pixel == color) continue;
    for (int channel = 0; channel < 3; channel++) atomicAdd(counts + 256 * channel + level(color, channel), run);
    color = pixel;
    run = 0;
  }
}

KERNEL(measurePixels, Measuring) {
  int top = index / job.width * job.rows;
  const u32* pixels = job.pixels + (index % job.width * job.across + top * job.down);
  int rows = min(job.rows, job.height - top);
  if (job.histogram) {
    countColumn(pixels, job.down, rows, (u32*)job.totals);
  } else {
    sumColumn(pixels, job.down, rows, (u64*)job.totals);
  }
}

}  // namespace paint
