// What the JPEG kernels hand to one another.
#pragma once
#include "launch.cuh"

namespace jpeg {

// A block's coefficients, in zigzag order.
struct alignas(16) Block {
  i16 at[64];
};

// Codes up to this long are told apart by this many bits.
constexpr int SHORT_BITS = 10;

// A Huffman table that takes one look-up for any code, so that a warp never waits for one thread's
// long code. Long codes sort after short ones and are few, so they follow the short codes' entries
// with one entry for each 16 bits that start with one.
struct Codebook {
  u16* entries;   // the code's length times 256, plus its symbol; 0 for no code
  u32 firstLong;  // the lowest 16 bits that start with no short code
  u32 last;       // the entry for all bits beyond the last code

  __device__ u32 entryOf(u32 bits) const {
    return bits < firstLong ? bits >> (16 - SHORT_BITS)
                            : min((1u << SHORT_BITS) + bits - firstLong, last);
  }

  __device__ u32 bitsOf(u32 entry) const {
    return entry < (1u << SHORT_BITS) ? entry << (16 - SHORT_BITS)
                                      : entry - (1u << SHORT_BITS) + firstLong;
  }
};

}  // namespace jpeg
