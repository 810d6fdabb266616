// What a warp needs to know of each row. It takes doubles, so it is worked out once for the row.
#pragma once
#include "launch.cuh"

namespace paint {

// Points are floats that count from the start of a run this long, as in Points.
constexpr int RUN = 512;

// The homogeneous point that a run's first pixel shows.
struct alignas(16) Origin {
  float x, y, w;
};

// The pixels of a row that are on one canvas and all later ones, and what shows off that canvas.
struct alignas(16) Span {
  int start, end;
  u32 fill;
};

struct Rows {
  Origin* origins;  // row by row, `runs` each
  Span* spans;      // row by row, one for each clip from the input on, and then the whole row
  int runs, clips;
};

}  // namespace paint
