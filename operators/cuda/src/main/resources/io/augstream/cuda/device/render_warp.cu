// One resampling for a chain of warps, through the rows that clipRows has worked out.
#include "render_rows.cuh"
#include "render_sampler.cuh"

namespace paint {

struct Warp : Sweep {
  Sampler sampler;
  Rows rows;
  float stepX, stepY, stepW;  // of the point, from one pixel to the next
  const float* points;        // each pixel's, where a mirror lies too far off for floats; else null
};

// The fill of the last canvas that a pixel is off.
__device__ inline u32 fillAt(const Span* spans, int clips, int x) {
  int clip = clips - 1;
  while (clip > 0 && x >= spans[clip].start && x < spans[clip].end) clip--;
  return spans[clip].fill;
}

template <bool CUBIC>
__device__ __forceinline__ void warp(const Warp& job, int index) {
  const Input in = job.input;
  const Sampler sampler = job.sampler;
  const Rows rows = job.rows;
  Spot spot = locate(job, index);
  int x = job.window.x + spot.i;
  // All the rows' loads start before any is used, so that their waits overlap.
  int alongs[ROWS];  // from the span's start; negative for a pixel that is off it
  EACH_ROW(k) {
    const Span span = rows.spans[spot.row(k) * (rows.clips + 1)];
    alongs[k] = x < span.end ? x - span.start : -1;
  }
  Origin origins[ROWS];
  EACH_ROW(k) origins[k] = rows.origins[spot.row(k) * rows.runs + max(alongs[k], 0) / RUN];
  u32 pixels[ROWS];
  EACH_ROW(k) {
    if (alongs[k] < 0) {
      pixels[k] = fillAt(rows.spans + spot.row(k) * (rows.clips + 1), rows.clips, x);
      continue;
    }
    const Origin origin = origins[k];
    float ramp = (float)(alongs[k] % RUN);
    float u = fmaf(ramp, job.stepX, origin.x);
    float v = fmaf(ramp, job.stepY, origin.y);
    float w = ramp * job.stepW + origin.w;
    if (job.points) {
      const float* point = job.points + 2 * (spot.row(k) * job.window.width + spot.i);
      u = point[0];
      v = point[1];
    } else if (w != 1) {
      u /= w;
      v /= w;
    }
    pixels[k] = sample<CUBIC>(in, sampler, u, v);
  }
  finish(job, spot, pixels);
}

KERNEL(warpPixels, Warp) { warp<false>(job, index); }

KERNEL(warpCubically, Warp) { warp<true>(job, index); }

}  // namespace paint
