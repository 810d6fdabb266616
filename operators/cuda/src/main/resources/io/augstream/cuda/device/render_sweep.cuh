// A sweep makes a window of a canvas, operations it up and stores it. Only the making differs from
// kernel to kernel. LazyImage.java writes these fields, and a PixelKernel those that it adds.
#pragma once
#include "render_sink.cuh"

namespace paint {

struct alignas(16) Sweep {
  Input input;
  Rect window;
  const u8* epilogue;
  int operationBytes;
  int threads;
  Sink sink;
};

// A thread's pixels, from the window's (i, j) downwards.
struct Spot {
  int i, j;
  int rows;

  // Rows past the window's end repeat its last, and are not stored.
  __device__ int row(int k) const { return j + min(k, rows - 1); }
};

__device__ inline Spot locate(const Sweep& job, int index) {
  int band = (u32)index / (u32)job.window.width;
  return {index - band * job.window.width, band * ROWS, min(ROWS, job.window.height - band * ROWS)};
}

__device__ __forceinline__ void finish(const Sweep& job, Spot spot, u32 (&pixels)[ROWS]) {
  for (int at = 0; at < job.operationBytes;) {
    const Operation& operation = *(const Operation*)(job.epilogue + at);
    apply(operation, spot.i, spot.j, pixels);
    at += operation.bytes;
  }
  store(job.sink, spot.i, spot.j, spot.rows, pixels);
}

}  // namespace paint
