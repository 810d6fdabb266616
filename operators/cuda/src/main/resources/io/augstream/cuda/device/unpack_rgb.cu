// Widens uploaded pixels from three bytes to an int, a thread to each.
#include "launch.cuh"

struct PackedRgb {
  const u8* bytes;
  u32* pixels;
  int threads;
};

KERNEL(unpack_rgb, PackedRgb) {
  const u8* rgb = job.bytes + 3 * (i64)index;
  job.pixels[index] = rgb[0] | rgb[1] << 8 | rgb[2] << 16;
}
