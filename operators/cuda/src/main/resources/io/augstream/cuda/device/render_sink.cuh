// Where a sweep's pixels go: to a canvas, or to a tensor of any type and layout.
#pragma once
#include "render_epilogue.cuh"

namespace paint {

enum Element { PIXEL, UINT8, FLOAT32, FLOAT16, BFLOAT16 };

// Flips and turns that follow a sweep are only a matter of these pitches, which count elements.
struct Sink {
  void* first;  // where the sweep's top left pixel goes
  int across, down, channel;
  int element;
  float gains[3], offsets[3];
};

// As Halves.toFloat16. Adding a power of two does the rounding.
__device__ inline u16 toFloat16(float value) {
  const u32 SMALLEST_NORMAL = 113 << 23;
  float size = fminf(fabsf(value), 65536.0f);  // which comes out as infinity
  u32 exponent = max(__float_as_int(size) & 0x7F800000, (int)SMALLEST_NORMAL);
  u32 power = exponent + (13 << 23);
  u32 steps = __float_as_int(size + __int_as_float(power)) - power;
  return (((exponent - SMALLEST_NORMAL) >> 13) + steps) | (__float_as_int(value) >> 16 & 0x8000);
}

__device__ inline u16 toBfloat16(float value) {
  u32 bits = __float_as_int(value);
  return (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}

// Stores the first `rows` of the sweep's pixels from (i, j) downwards.
__device__ __forceinline__ void store(const Sink sink, int i, int j, int rows, const u32 (&pixels)[ROWS]) {
  int top = i * sink.across + j * sink.down;
  if (sink.element == PIXEL) {
    EACH_ROW(k) if (k < rows) ((u32*)sink.first)[top + k * sink.down] = pixels[k];
    return;
  }
#pragma unroll
  for (int channel = 0; channel < 3; channel++) {
    int at = top + channel * sink.channel;
    if (sink.element == UINT8) {
      EACH_ROW(k) if (k < rows) ((u8*)sink.first)[at + k * sink.down] = level(pixels[k], channel);
      continue;
    }
    float values[ROWS];
    EACH_ROW(k) values[k] = fmaf((float)level(pixels[k], channel), sink.gains[channel], sink.offsets[channel]);
    if (sink.element == FLOAT32) {
      EACH_ROW(k) if (k < rows) ((float*)sink.first)[at + k * sink.down] = values[k];
    } else {
      EACH_ROW(k) if (k < rows) {
        ((u16*)sink.first)[at + k * sink.down] = sink.element == FLOAT16 ? toFloat16(values[k]) : toBfloat16(values[k]);
      }
    }
  }
}

}  // namespace paint
