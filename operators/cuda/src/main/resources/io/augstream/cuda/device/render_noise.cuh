// The draws of the Noise primitive, which depend on its seed and a pixel's place alone.
#pragma once
#include "render_input.cuh"

namespace paint {

struct Noise {
  u32 seed;
  int perChannel;
  float mean, red, green, blue;
};

__device__ inline u32 mix(u32 value) {
  u32 hash = (value ^ value >> 16) * 0x21F0AAADu;
  hash = (hash ^ hash >> 15) * 0x735A2D97u;
  return hash ^ hash >> 15;
}

__device__ inline float unitNoise(const Noise& noise, u32 x, u32 y, u32 channel) {
  u32 hash = mix(mix(noise.seed + 0x9E3779B1u * (3 * y + (noise.perChannel ? channel : 0))) + x);
  int sum = ((hash & EVEN) + (hash >> 8 & EVEN)) * 0x10001 >> 16;
  return (float)(sum - 510) * (1 / 147.8006f);
}

__device__ inline u32 noisy(u32 pixel, const Noise& noise, int x, int y) {
  return pack(level(pixel, 0) + nearest(unitNoise(noise, x, y, 0) * noise.red + noise.mean),
              level(pixel, 1) + nearest(unitNoise(noise, x, y, 1) * noise.green + noise.mean),
              level(pixel, 2) + nearest(unitNoise(noise, x, y, 2) * noise.blue + noise.mean));
}

}  // namespace paint
