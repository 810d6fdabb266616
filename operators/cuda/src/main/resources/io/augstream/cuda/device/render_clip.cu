// Clips each row of a warp to its canvases, as WarpPass.Clip does, and maps the start of each run.
#include "render_rows.cuh"

namespace paint {

struct Clip {
  struct {
    double slope, crossing;
  } edges[4];
  int leftEdges;
  u32 fill;
};

struct alignas(16) Clipping {
  Rows rows;
  const Clip* clips;
  double back[3][3];
  int left, right, top;
  int threads;
};

__device__ inline Span clipped(const Clip& clip, int y, int least, int most) {
  double start = least, end = most;
  for (int edge = 0; edge < 4; edge++) {
    double crossing = clip.edges[edge].slope * y + clip.edges[edge].crossing;
    if (edge < clip.leftEdges && crossing > start) start = crossing;
    if (edge >= clip.leftEdges && crossing < end) end = crossing;
  }
  int first = start < most ? (int)start : most;
  return {first, end > first ? (int)end : first, clip.fill};
}

__device__ inline float mapped(const double* row, int x, int y) {
  return (float)(row[0] * (x + 0.5) + row[1] * (y + 0.5) + row[2]);
}

KERNEL(clipRows, Clipping) {
  const Rows rows = job.rows;
  int y = job.top + index;
  Span* spans = rows.spans + index * (rows.clips + 1);
  Span span = {job.left, job.right, 0};
  spans[rows.clips] = span;
  for (int clip = rows.clips - 1; clip >= 0; clip--) {
    span = clipped(job.clips[clip], y, span.start, span.end);
    spans[clip] = span;
  }
  for (int run = 0; run < rows.runs; run++) {
    int x = span.start + run * RUN;
    rows.origins[index * rows.runs + run] = {mapped(job.back[0], x, y), mapped(job.back[1], x, y),
                                                  mapped(job.back[2], x, y)};
  }
}

}  // namespace paint
