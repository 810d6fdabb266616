// Reads a padded input at any point, in the arithmetic of Points.fold and Sampler.
#pragma once
#include "render_sweep.cuh"

namespace paint {

// As Sampling.
enum Sampling { NEAREST, BILINEAR, BICUBIC };

// SamplerArguments.java writes it.
struct alignas(16) Sampler {
  Rect area;  // the part of the padded input that may be read
  int sampling;
  float mirror, farMirrorX, farMirrorY;  // the lines that points fold between; all 0 for none
};

__device__ inline float folded(float point, float low, float high) {
  float period = 2 * (high - low);
  if (period == 0) return low;
  float past = point - low;
  float periods = past * (1 / period) + ROUNDER - ROUNDER;
  return fabsf(past - periods * period) + low;
}

// A pixel, and how many 256ths past it a point lies.
struct Place {
  int pixel;
  u32 share;
};

// Adding a power of two leaves fixed point in a float's low bits. Any point, NaN included, is kept
// where a cubic's taps lie within the area.
__device__ inline Place placeOf(float point, float center, int start, int length, int bits) {
  float power = (float)(1 << (23 - bits));
  float kept = fminf(fmaxf(point - ((float)start + center) + power, power + 1), power + (float)(length - 3));
  int fixed = __float_as_int(kept) - __float_as_int(power);
  return {start + (fixed >> bits), (u32)fixed << (8 - bits) & 0xFF};
}

// One of the four weights of Keys' cubic.
__device__ inline float cubic(u32 share, int tap) {
  const float A = -0.75f;
  float t = (float)share * (1 / 256.0f), u = 1 - t;
  if (tap == 0 || tap == 3) return t * u * A * (tap == 0 ? u : t);
  float near = tap == 1 ? t : u;
  return (near * (A + 2) - (A + 3)) * near * near + 1;
}

__device__ inline u32 bicubic(const Input& in, Place x, Place y) {
  float red = 0, green = 0, blue = 0;
#pragma unroll 1
  for (int j = 0; j < 4; j++) {
    int row = rowAt(in, y.pixel + j - 1);
    float down = cubic(y.share, j);
#pragma unroll
    for (int i = 0; i < 4; i++) {
      u32 pixel = read(in, columnAt(in, x.pixel + i - 1), row);
      float weight = cubic(x.share, i) * down;
      red = fmaf((float)level(pixel, 0), weight, red);
      green = fmaf((float)level(pixel, 1), weight, green);
      blue = fmaf((float)level(pixel, 2), weight, blue);
    }
  }
  return pack(nearest(red), nearest(green), nearest(blue));
}

__device__ inline u32 bilinear(const Input& in, Place x, Place y) {
  int left = shown(in.across, x.pixel), right = left + in.across.step;
  int top = shown(in.down, y.pixel), bottom = top + in.down.step;
  u32 topLeft, topRight, bottomLeft, bottomRight;
  // Nearly all points lie clear of the border, and need just this one branch.
  bool clear = holds(in.across, left) & holds(in.across, right) & holds(in.down, top) & holds(in.down, bottom);
  if (__builtin_expect(clear, 1)) {
    int at = left * in.across.pitch + top * in.down.pitch;
    int across = in.across.step * in.across.pitch, down = in.down.step * in.down.pitch;
    topLeft = __ldg(in.pixels + at);
    topRight = __ldg(in.pixels + (at + across));
    bottomLeft = __ldg(in.pixels + (at + down));
    bottomRight = __ldg(in.pixels + (at + down + across));
  } else {
    left = columnAt(in, x.pixel), right = columnAt(in, x.pixel + 1);
    top = rowAt(in, y.pixel), bottom = rowAt(in, y.pixel + 1);
    topLeft = read(in, left, top);
    topRight = read(in, right, top);
    bottomLeft = read(in, left, bottom);
    bottomRight = read(in, right, bottom);
  }
  return blend(blend(topLeft, topRight, x.share), blend(bottomLeft, bottomRight, x.share), y.share);
}

// Cubics have kernels of their own, so that the others don't pay for their registers.
template <bool CUBIC>
__device__ __forceinline__ u32 sample(const Input& in, const Sampler& sampler, float u, float v) {
  if (sampler.mirror != 0) {
    u = folded(u, sampler.mirror, sampler.farMirrorX);
    v = folded(v, sampler.mirror, sampler.farMirrorY);
  }
  int bits = clamp(__clz(max(sampler.area.width, sampler.area.height)) - 9, 0, 8);
  float center = sampler.sampling == NEAREST ? 0.0f : 0.5f;
  Place x = placeOf(u, center, sampler.area.x, sampler.area.width, bits);
  Place y = placeOf(v, center, sampler.area.y, sampler.area.height, bits);
  if (CUBIC) return bicubic(in, x, y);
  if (sampler.sampling == NEAREST) return read(in, columnAt(in, x.pixel), rowAt(in, y.pixel));
  return bilinear(in, x, y);
}

}  // namespace paint
