// The sweep for pixels that only move, or are only touched.
#include "render_sweep.cuh"

namespace paint {

KERNEL(copyPixels, Sweep) {
  const Input in = job.input;
  Spot spot = locate(job, index);
  int column = columnAt(in, job.window.x + spot.i);
  u32 pixels[ROWS];
  EACH_ROW(k) pixels[k] = read(in, column, rowAt(in, job.window.y + spot.row(k)));
  finish(job, spot, pixels);
}

}  // namespace paint
