// What is done to a thread's pixels between making and storing them. Epilogue.java writes these.
#pragma once
#include "render_hue.cuh"
#include "render_noise.cuh"

namespace paint {

// A thread makes this many pixels of one column. They share its reading of the job, and a warp
// still reads and writes along rows.
constexpr int ROWS = 4;

// Unrolled, so that arrays of a thread's pixels stay in registers.
#define EACH_ROW(k) _Pragma("unroll") for (int k = 0; k < ROWS; k++)

struct Rect {
  int x, y, width, height;
};

enum Kind { MATRIX, CURVE, HSV, PATCH, NOISE, LAYER };

// The start of every operation. The next one lies `bytes` further on.
struct Operation {
  int kind, bytes;
};

struct alignas(16) MatrixOperation : Operation {
  int bits, unused;
  int m[3][4];
};

struct CurveOperation : Operation {
  u8 table[3][256];
};

struct HsvOperation : Operation {
  HsvShift shift;
};

// A operation within a rectangle. The sweep's pixel (i, j) is the canvas's (x + xi i + xj j, y + ...).
struct AreaOperation : Operation {
  int x, xi, xj, y, yi, yj;
  Rect area;
};

struct PatchOperation : AreaOperation {
  u32 fill;
};

struct NoiseOperation : AreaOperation {
  Noise noise;
};

struct LayerOperation : AreaOperation {
  const u32* pixels;  // those of the area
  int across, down;   // ints from one pixel to the next
  u32 opacity;        // in 256ths
};

__device__ inline int weighted(const int* row, u32 pixel, int bits) {
  return (level(pixel, 0) * row[0] + level(pixel, 1) * row[1] + level(pixel, 2) * row[2] + row[3]) >> bits;
}

__device__ inline u32 touchedInArea(u32 pixel, const AreaOperation& operation, int i, int j) {
  int x = operation.x + operation.xi * i + operation.xj * j;
  int y = operation.y + operation.yi * i + operation.yj * j;
  int column = x - operation.area.x, row = y - operation.area.y;
  if ((u32)column >= (u32)operation.area.width || (u32)row >= (u32)operation.area.height) return pixel;
  if (operation.kind == PATCH) return ((const PatchOperation&)operation).fill;
  if (operation.kind == NOISE) return noisy(pixel, ((const NoiseOperation&)operation).noise, x, y);
  const LayerOperation& layer = (const LayerOperation&)operation;
  return blend(pixel, __ldg(layer.pixels + (column * layer.across + row * layer.down)), layer.opacity);
}

// Applies one operation to the sweep's pixels from (i, j) downwards.
__device__ __forceinline__ void apply(const Operation& operation, int i, int j, u32 (&pixels)[ROWS]) {
  if (operation.kind == MATRIX) {
    const MatrixOperation& matrix = (const MatrixOperation&)operation;
    EACH_ROW(k) {
      pixels[k] = pack(weighted(matrix.m[0], pixels[k], matrix.bits),
                       weighted(matrix.m[1], pixels[k], matrix.bits),
                       weighted(matrix.m[2], pixels[k], matrix.bits));
    }
  } else if (operation.kind == CURVE) {
    const CurveOperation& curve = (const CurveOperation&)operation;
    EACH_ROW(k) {
      pixels[k] = __ldg(&curve.table[0][level(pixels[k], 0)]) |
                  __ldg(&curve.table[1][level(pixels[k], 1)]) << 8 |
                  __ldg(&curve.table[2][level(pixels[k], 2)]) << 16;
    }
  } else if (operation.kind == HSV) {
    const HsvShift shift = ((const HsvOperation&)operation).shift;
    EACH_ROW(k) pixels[k] = shifted(pixels[k], shift);
  } else {
    EACH_ROW(k) pixels[k] = touchedInArea(pixels[k], (const AreaOperation&)operation, i, j + k);
  }
}

}  // namespace paint
