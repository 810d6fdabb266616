// Samples through a grid of shifts, in the arithmetic of DisplaceStage.
#include "render_sampler.cuh"

namespace paint {

struct Displacement : Sweep {
  Sampler sampler;
  const float* shifts;  // every node's in x, and then in y
  int columns, rows;
  int width, height;  // of the canvas
  int apron;
};

// A node of the grid, and how far towards the next a pixel's center lies.
struct Node {
  int index;
  float share;
};

__device__ inline Node nodeAt(int pixel, int nodes, int length) {
  double position = (pixel + 0.5) * (nodes - 1) / length;
  int index = clamp((int)position, 0, nodes - 2);
  return {index, (float)(position - index)};
}

__device__ inline float between(float from, float to, float share) { return from + share * (to - from); }

__device__ inline float shiftAt(const float* shifts, int columns, Node x, Node y) {
  const float* above = shifts + (y.index * columns + x.index);
  const float* below = above + columns;
  return between(between(above[0], above[1], x.share), between(below[0], below[1], x.share), y.share);
}

template <bool CUBIC>
__device__ __forceinline__ void displace(const Displacement& job, int index) {
  const Input in = job.input;
  const Sampler sampler = job.sampler;
  Spot spot = locate(job, index);
  int x = job.window.x + spot.i;
  Node across = nodeAt(x, job.columns, job.width);
  u32 pixels[ROWS];
  EACH_ROW(k) {
    int y = job.window.y + spot.row(k);
    Node down = nodeAt(y, job.rows, job.height);
    float dx = shiftAt(job.shifts, job.columns, across, down);
    float dy = shiftAt(job.shifts + job.columns * job.rows, job.columns, across, down);
    pixels[k] = sample<CUBIC>(in, sampler, (float)(x + job.apron) + 0.5f + dx, (float)(y + job.apron) + 0.5f + dy);
  }
  finish(job, spot, pixels);
}

KERNEL(displacePixels, Displacement) { displace<false>(job, index); }

KERNEL(displaceCubically, Displacement) { displace<true>(job, index); }

}  // namespace paint
