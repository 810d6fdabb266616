// One axis of a separable filter. FilterWeights.java writes it.
#pragma once
#include "launch.cuh"

namespace paint {

// The input pixels that one output pixel reads.
struct alignas(8) Reach {
  int first, count;
};

struct alignas(16) Taps {
  const Reach* reaches;  // for each position in the window; null where all have the same weights
  const i16* weights;    // tap by tap, and within that by position; null for one tap
  Reach shared;          // of the canvas's position 0, if there are no reaches
  int pitch;             // weights from one tap to the next
  int bits;              // of fraction: 7 where weights may be negative, else 8
};

}  // namespace paint
