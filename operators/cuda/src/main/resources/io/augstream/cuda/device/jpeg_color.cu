// Chroma upsampling and color conversion in libjpeg's arithmetic, a thread to each pixel.
#include "launch.cuh"

namespace jpeg {

// Samples are counted from the picture's corner.
struct Axis {
  int first;    // that the plane holds
  int last;     // that belongs to the picture
  int stretch;  // pixels that each covers

  __device__ int nearest(int pixel) const {
    return (stretch <= 2 ? pixel >> (stretch - 1) : pixel / stretch) - first;
  }

  // With a stretch of 2, the neighbor that this pixel leans towards; with 1, its own sample.
  __device__ int farther(int pixel) const {
    return (stretch == 1 ? pixel : min(max(pixel / 2 + (pixel & 1) * 2 - 1, 0), last)) - first;
  }
};

struct Plane {
  const u8* samples;
  int stride;
  int smooth;  // interpolated, and not just repeated
  Axis across;
  Axis down;
};

struct Picture {
  u32* pixels;
  int threads;
  int components;
  int left;
  int top;
  int width;
  Plane planes[3];
};

// The triangle filter's rounding alternates, and depends on which axes it blends.
__device__ inline int sampleAt(const Plane& plane, int x, int y) {
  const u8* nearRow = plane.samples + (i64)plane.down.nearest(y) * plane.stride;
  int nearColumn = plane.across.nearest(x);
  if (!plane.smooth) {
    return nearRow[nearColumn];
  }
  const u8* farRow = plane.samples + (i64)plane.down.farther(y) * plane.stride;
  int nearSum = 3 * nearRow[nearColumn] + farRow[nearColumn];
  if (plane.across.stretch == 1) {
    return (nearSum + 1 + (y & 1)) >> 2;
  }
  int farColumn = plane.across.farther(x);
  int bias = plane.down.stretch == 2 ? 8 - (x & 1) : 4 + 4 * (x & 1);
  return (3 * nearSum + 3 * nearRow[farColumn] + farRow[farColumn] + bias) >> 4;
}

// From 16 bits of fraction.
__device__ inline u32 level(int value) { return (u32)min(max(value, 0), 0xFFFFFF) >> 16; }

}  // namespace jpeg

KERNEL(jpeg_color, jpeg::Picture) {
  int x = job.left + index % job.width;
  int y = job.top + index / job.width;
  int luma = jpeg::sampleAt(job.planes[0], x, y);
  if (job.components == 1) {
    job.pixels[index] = luma * 0x010101;
    return;
  }
  int blue = jpeg::sampleAt(job.planes[1], x, y) - 128;
  int red = jpeg::sampleAt(job.planes[2], x, y) - 128;
  int base = (luma << 16) + (1 << 15);
  job.pixels[index] = jpeg::level(base + 91881 * red) |
                      jpeg::level(base - 22554 * blue - 46802 * red) << 8 |
                      jpeg::level(base + 116130 * blue) << 16;
}
