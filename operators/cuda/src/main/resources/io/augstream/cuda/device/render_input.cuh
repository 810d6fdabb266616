// How a sweep reads pixels. A pad is never made: its border is folded back as it is read.
#pragma once
#include "launch.cuh"

namespace paint {

// Red and blue, each with a byte of headroom.
constexpr u32 EVEN = 0x00FF00FF;

// As Border.Mode.
enum Border { CONSTANT, EDGE, REFLECT, SYMMETRIC };

// The offset of a row or column that shows a constant border.
constexpr int FILL = -0x7FFFFFFF - 1;

// Position p shows pixel first + step * p of those that are held.
struct Axis {
  int first, step;
  int held;
  int before;  // pixels of the canvas that come before the held ones
  int length;  // of the canvas
  int pitch;   // ints from one pixel to the next; it may be negative
};

struct alignas(16) Input {
  const u32* pixels;
  int border;
  u32 fill;
  Axis across, down;
};

__device__ inline int clamp(int value, int least, int most) { return min(max(value, least), most); }

__device__ inline int level(u32 pixel, int channel) { return pixel >> 8 * channel & 0xFF; }

__device__ inline u32 pack(int red, int green, int blue) {
  return clamp(red, 0, 255) | clamp(green, 0, 255) << 8 | clamp(blue, 0, 255) << 16;
}

// Adding 1.5 x 2^23 leaves a float's nearest whole number in its low bits.
constexpr float ROUNDER = 12582912.0f;

__device__ inline int nearest(float value) {
  return (int)((u32)__float_as_int(value + ROUNDER) - (u32)__float_as_int(ROUNDER));
}

// Goes `share` 256ths of the way from a to b.
__device__ inline u32 blend(u32 a, u32 b, u32 share) {
  u32 even = (a & EVEN) * (256 - share) + (b & EVEN) * share + 0x00800080;
  u32 odd = (a & 0xFF00) * (256 - share) + (b & 0xFF00) * share + 0x8000;
  return (even >> 8 & EVEN) | (odd >> 8 & 0xFF00);
}

// Few reads need it, and its division would cost all of them registers.
static __device__ __noinline__ int mirrored(int position, int length, int border) {
  int repeats = border == SYMMETRIC ? 1 : 0;
  int period = max(1, 2 * (length - 1 + repeats));
  int phase = (position < 0 ? -position - repeats : position) % period;
  return phase < length ? phase : period - repeats - phase;
}

__device__ inline int shown(const Axis& axis, int position) { return axis.first + axis.step * position; }

__device__ inline bool holds(const Axis& axis, int pixel) { return (u32)pixel < (u32)axis.held; }

// Whatever the position, the result is FILL or lies among the held pixels.
__device__ inline int offset(const Axis& axis, int border, int position) {
  int at = shown(axis, position);
  if (__builtin_expect(!holds(axis, at), 0)) {
    if (border == CONSTANT) return FILL;
    if (border != EDGE) at = mirrored(at + axis.before, axis.length, border) - axis.before;
    at = clamp(at, 0, axis.held - 1);
  }
  return at * axis.pitch;
}

__device__ inline int columnAt(const Input& in, int x) { return offset(in.across, in.border, x); }

__device__ inline int rowAt(const Input& in, int y) { return offset(in.down, in.border, y); }

__device__ inline u32 read(const Input& in, int column, int row) {
  return column == FILL || row == FILL ? in.fill : __ldg(in.pixels + (column + row));
}

}  // namespace paint
