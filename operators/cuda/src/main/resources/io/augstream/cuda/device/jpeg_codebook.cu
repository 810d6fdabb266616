// Expands a Huffman table's definition (ITU-T T.81, annex C), a thread to each entry.
#include "jpeg.cuh"

namespace jpeg {

struct Expansion {
  Codebook book;
  const u8* definition;  // how many codes have each length from 1 to 16, then their symbols
  int threads;
};

__device__ inline u32 codeAt(u32 bits, const u8* definition) {
  const u8* symbols = definition + 16;
  u32 first = 0;
  for (int length = 1; length <= 16; length++) {
    u32 count = definition[length - 1];
    u32 rank = (bits >> (16 - length)) - first;
    if (rank < count) {
      return length << 8 | symbols[rank];
    }
    symbols += count;
    first = (first + count) << 1;
  }
  return 0;
}

}  // namespace jpeg

KERNEL(jpeg_codebook, jpeg::Expansion) {
  job.book.entries[index] = (u16)jpeg::codeAt(job.book.bitsOf(index), job.definition);
}
