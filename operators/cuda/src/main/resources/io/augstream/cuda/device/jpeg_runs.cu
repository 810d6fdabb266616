// Entropy decoding (ITU-T T.81, F.2.2), a thread to each run of MCUs.
//
// The bits, and where a run starts in them, may be hostile. Neither decides an address that is not
// clamped or checked here, a block ends within 64 codes, and a run within one row of MCUs.
#include "jpeg.cuh"

namespace jpeg {

struct alignas(8) Run {
  u32 start;
  u32 end;  // a bit that it does not reach
  u16 predictors[3];
  u16 joined;  // it should stop exactly at `end`, with the next run's predictors
  int row;
  i16 from;  // columns below 0 lie left of the window, and are only stepped over
  i16 to;
};

struct Coding {
  Codebook dc;
  Codebook ac;
  int blocks;  // in each MCU; 0 for a component that the file lacks
};

struct Scan {
  const Run* runs;
  const u32* words;
  Block* blocks;
  int* status;  // set if any run is not as the index said
  int threads;
  u32 lastWord;
  int columns;
  int blocksPerMcu;
  Coding components[3];
};

class BitReader {
 public:
  __device__ BitReader(const u32* words, u32 lastWord, u32 position)
      : words(words), lastWord(lastWord), next(position / 32) {
    refill();
    drop(position % 32);
  }

  __device__ u32 position() const { return 32 * next - count; }

  // The next code's entry. It leaves enough bits for the value that follows.
  __device__ u32 code(const Codebook& book) {
    if (count < 32) {
      refill();
    }
    u32 entry = book.entries[book.entryOf((u32)(bits >> 48))];
    drop(entry >> 8);
    return entry;
  }

  // The signed number that up to 15 bits stand for (figure F.12).
  __device__ int value(int size) {
    int magnitude = (int)((u32)(bits >> 33) >> (31 - size));
    drop(size);
    return 2 * magnitude >= 1 << size ? magnitude : magnitude + 1 - (1 << size);
  }

 private:
  __device__ void refill() {
    u32 word = words[min(next++, lastWord)];
    word = word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
    bits |= (u64)word << (32 - count);
    count += 32;
  }

  __device__ void drop(int length) {
    bits <<= length;
    count -= length;
  }

  const u32* words;
  u32 lastWord;
  u32 next;
  u64 bits = 0;  // from the top down
  int count = 0;
};

// Steps over the block if there is nowhere to put it. False for an impossible code.
__device__ inline bool readBlock(BitReader& in, const Codebook& dc, const Codebook& ac,
                                 u16& predictor, Block* block) {
  u32 entry = in.code(dc);
  predictor += in.value(entry & 15);
  if (block) {
    *block = Block{};
    block->at[0] = (i16)predictor;
  }
  for (int k = 0; k < 63 && entry != 0;) {
    entry = in.code(ac);
    int zeros = entry >> 4 & 15;
    int size = entry & 15;
    if (size == 0 && zeros < 15) {
      break;
    }
    k += zeros + 1;
    if (k > 63) {
      return size == 0;  // sixteen zeros may pass the block's end, as in libjpeg
    }
    int value = in.value(size);
    if (block) {
      block->at[k] = (i16)value;
    }
  }
  return entry != 0;
}

__device__ inline bool readRun(const Scan& job, int index) {
  const Scan scan = job;  // in registers, as any store might otherwise have changed it
  const Run run = scan.runs[index];
  BitReader in(scan.words, scan.lastWord, run.start);
  u16 predictors[3] = {run.predictors[0], run.predictors[1], run.predictors[2]};
  i64 firstMcu = (i64)run.row * scan.columns + max(0, (int)run.from);
  Block* block = scan.blocks + firstMcu * scan.blocksPerMcu;
  for (int column = run.from; column < run.to; column++) {
#pragma unroll
    for (int c = 0; c < 3; c++) {
      const Coding& coding = scan.components[c];
      for (int i = 0; i < coding.blocks; i++) {
        if (!readBlock(in, coding.dc, coding.ac, predictors[c], column < 0 ? nullptr : block++)) {
          return false;
        }
      }
    }
    if (in.position() > run.end) {
      return false;
    }
  }
  if (!run.joined) {
    return true;
  }
  const u16* expected = scan.runs[index + 1].predictors;
  return in.position() == run.end && predictors[0] == expected[0] && predictors[1] == expected[1] &&
         predictors[2] == expected[2];
}

}  // namespace jpeg

KERNEL(jpeg_runs, jpeg::Scan) {
  if (!jpeg::readRun(job, index)) {
    atomicOr(job.status, 1);
  }
}
