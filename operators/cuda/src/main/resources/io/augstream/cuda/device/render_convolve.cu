// A square filter on a padded input, in the arithmetic of SquareTaps.
#include "render_sweep.cuh"

namespace paint {

struct Convolution : Sweep {
  const int* weights;
  int side, bits;
  Rect filtered;  // the canvas, less any rim that stays as it is
};

KERNEL(convolve, Convolution) {
  const Input in = job.input;
  Spot spot = locate(job, index);
  int x = job.window.x + spot.i;
  int half = (1 << job.bits) >> 1;
  int red[ROWS], green[ROWS], blue[ROWS];
  EACH_ROW(k) red[k] = green[k] = blue[k] = half;
  for (int dy = 0; dy < job.side; dy++) {
    int rows[ROWS];
    EACH_ROW(k) rows[k] = rowAt(in, job.window.y + spot.row(k) + dy);
#pragma unroll 1
    for (int dx = 0; dx < job.side; dx++) {
      int weight = __ldg(job.weights + (dy * job.side + dx));
      if (weight == 0) continue;
      int column = columnAt(in, x + dx);
      EACH_ROW(k) {
        u32 pixel = read(in, column, rows[k]);
        red[k] += level(pixel, 0) * weight;
        green[k] += level(pixel, 1) * weight;
        blue[k] += level(pixel, 2) * weight;
      }
    }
  }
  const Rect filtered = job.filtered;
  u32 pixels[ROWS];
  EACH_ROW(k) {
    int y = job.window.y + spot.row(k);
    bool inside = (u32)(x - filtered.x) < (u32)filtered.width && (u32)(y - filtered.y) < (u32)filtered.height;
    pixels[k] = inside ? pack(red[k] >> job.bits, green[k] >> job.bits, blue[k] >> job.bits)
                       : read(in, columnAt(in, x + job.side / 2), rowAt(in, y + job.side / 2));
  }
  finish(job, spot, pixels);
}

}  // namespace paint
