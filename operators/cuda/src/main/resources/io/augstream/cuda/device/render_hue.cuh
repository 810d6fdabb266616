// Changes in HSV, in the arithmetic of HueKernels.
#pragma once
#include "render_input.cuh"

namespace paint {

struct HsvShift {
  int turn;    // 65,536ths of the wheel
  int scales;  // whether the rest changes anything
  float saturationGain, saturationOffset, valueGain, valueOffset;
};

constexpr int SIXTH = 1 << 16;

// A channel falls below the largest by a trapezoid of the hue.
__device__ inline u32 fallen(int value, int chroma, int slope) {
  return (u32)((value << 16 | 0x8000) - clamp(slope, 0, SIXTH) * chroma) >> 16;
}

__device__ inline int apart(int a, int b) { return max(a - b, b - a); }

__device__ inline u32 shifted(u32 pixel, const HsvShift& shift) {
  int r = level(pixel, 0), g = level(pixel, 1), b = level(pixel, 2);
  int value = max(r, max(g, b));
  int chroma = value - min(r, min(g, b));
  int sixths = r == value ? g - b : g == value ? b - r + 2 * chroma : r - g + 4 * chroma;
  float angle = (float)sixths / (float)max(chroma, 1) * (65536 / 6.0f);
  int hue = 6 * (int)(((u32)nearest(angle) + (u32)shift.turn) & 0xFFFF);
  if (shift.scales) {
    float saturation = (float)chroma / ((float)value + 1e-9f);
    float most = chroma == 0 ? 0.0f : 1.0f;  // gray stays gray
    saturation = fminf(fmaxf(saturation * shift.saturationGain + shift.saturationOffset, 0.0f), most);
    float scaled = (float)value * shift.valueGain + 255 * shift.valueOffset;
    scaled = fminf(fmaxf(scaled, 0.0f), 255.0f);
    value = nearest(scaled);
    chroma = nearest(scaled * saturation);
  }
  return fallen(value, chroma, 2 * SIXTH - apart(hue, 3 * SIXTH)) |
         fallen(value, chroma, apart(hue, 2 * SIXTH) - SIXTH) << 8 |
         fallen(value, chroma, apart(hue, 4 * SIXTH) - SIXTH) << 16;
}

}  // namespace paint
