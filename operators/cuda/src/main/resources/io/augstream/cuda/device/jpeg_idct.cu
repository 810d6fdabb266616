// The inverse DCT of one component, a thread to each block, in the arithmetic of kernel.Idct.
// Sums are unsigned so that they wrap as Java's do, on coefficients that no encoder would write.
#include "jpeg.cuh"

namespace jpeg {

struct Transform {
  Block quantizers;     // unsigned
  const Block* blocks;  // this component's first, among the first MCU's
  u8* samples;
  int threads;
  int columns;  // of MCUs
  int blocksPerMcu;
  int across;  // this component's blocks in an MCU, as is `down`
  int down;
  int width;  // samples that a block becomes, as is `height`: 1, 2, 4 or 8
  int height;
};

constexpr int CONSTANT_BITS = 13;

// The first pass keeps two bits of fraction; the second drops them, and divides by eight.
constexpr int FIRST_SHIFT = CONSTANT_BITS - 2;
constexpr int SECOND_SHIFT = CONSTANT_BITS + 2 + 3;

// Where a frequency stands in a block. The second half of the order mirrors the first.
__device__ __forceinline__ int zigzag(int u, int v) {
  bool mirrored = u + v > 7;
  int diagonal = mirrored ? 14 - u - v : u + v;
  int along = diagonal % 2 == 1 ? v : u;
  int place = diagonal * (diagonal + 1) / 2 + (mirrored ? 7 - along : along);
  return mirrored ? 63 - place : place;
}

template <int SHIFT>
__device__ __forceinline__ void butterfly(u32 even, u32 odd, u32& first, u32& last) {
  first = (u32)((int)(even + odd) >> SHIFT);
  last = (u32)((int)(even - odd) >> SHIFT);
}

// Makes `points` samples of a line's lowest frequencies, in place. They lie STEP apart.
template <int STEP, int SHIFT>
__device__ __forceinline__ void transformLine(u32* line, int points) {
  u32 f0 = (line[0] << CONSTANT_BITS) + (1u << (SHIFT - 1));
  u32 f1 = line[STEP], f2 = line[2 * STEP], f3 = line[3 * STEP];
  if (points == 8) {
    u32 f4 = line[4 * STEP] << CONSTANT_BITS;
    u32 f5 = line[5 * STEP], f6 = line[6 * STEP], f7 = line[7 * STEP];
    u32 shared = (f7 + f3 + f5 + f1) * 9633;
    u32 with73 = shared - (f7 + f3) * 16069;
    u32 with51 = shared - (f5 + f1) * 3196;
    u32 less71 = (f7 + f1) * 7373;
    u32 less53 = (f5 + f3) * 20995;
    u32 turned = (f2 + f6) * 4433;
    u32 outer = turned + f2 * 6270;
    u32 inner = turned - f6 * 15137;
    butterfly<SHIFT>(f0 + f4 + outer, f1 * 12299 - less71 + with51, line[0], line[7 * STEP]);
    butterfly<SHIFT>(f0 - f4 + inner, f3 * 25172 - less53 + with73, line[STEP], line[6 * STEP]);
    butterfly<SHIFT>(f0 - f4 - inner, f5 * 16819 - less53 + with51, line[2 * STEP], line[5 * STEP]);
    butterfly<SHIFT>(f0 + f4 - outer, f7 * 2446 - less71 + with73, line[3 * STEP], line[4 * STEP]);
  } else if (points == 4) {
    f2 <<= CONSTANT_BITS;
    butterfly<SHIFT>(f0 + f2, f1 * 10703 + f3 * 4433, line[0], line[3 * STEP]);
    butterfly<SHIFT>(f0 - f2, f1 * 4433 - f3 * 10703, line[STEP], line[2 * STEP]);
  } else {
    butterfly<SHIFT>(f0, points == 2 ? f1 << CONSTANT_BITS : 0, line[0], line[STEP]);
  }
}

// Writes a line's first `width` samples in one store.
__device__ __forceinline__ void storeLine(const u32* line, int width, u8* to) {
  u64 packed = 0;
#pragma unroll
  for (int x = 0; x < 8; x++) {
    packed |= (u64)(min(max((int)line[x], -128), 127) + 128) << (8 * x);
  }
  if (width == 8) {
    *(u64*)to = packed;
  } else if (width == 4) {
    *(u32*)to = (u32)packed;
  } else if (width == 2) {
    *(u16*)to = (u16)packed;
  } else {
    *to = (u8)packed;
  }
}

}  // namespace jpeg

KERNEL(jpeg_idct, jpeg::Transform) {
  const int width = job.width;
  const int height = job.height;
  int perRow = job.columns * job.across;
  int x = index % perRow;
  int y = index / perRow;
  i64 mcu = (i64)(y / job.down) * job.columns + x / job.across;
  int within = y % job.down * job.across + x % job.across;
  const jpeg::Block block = job.blocks[mcu * job.blocksPerMcu + within];
  const jpeg::Block quantizers = job.quantizers;

  // Every loop is unrolled and every index constant, so that all of this stays in registers.
  u32 work[64];
#pragma unroll
  for (int i = 0; i < 64; i++) {
    int k = jpeg::zigzag(i % 8, i / 8);
    work[i] = (u32)block.at[k] * (u16)quantizers.at[k];
  }
#pragma unroll
  for (int u = 0; u < 8; u++) {
    jpeg::transformLine<8, jpeg::FIRST_SHIFT>(work + u, height);
  }
  i64 stride = perRow * width;
  u8* corner = job.samples + y * height * stride + x * width;
#pragma unroll
  for (int v = 0; v < 8; v++) {
    if (v < height) {
      jpeg::transformLine<1, jpeg::SECOND_SHIFT>(work + 8 * v, width);
      jpeg::storeLine(work + 8 * v, width, corner + v * stride);
    }
  }
}
