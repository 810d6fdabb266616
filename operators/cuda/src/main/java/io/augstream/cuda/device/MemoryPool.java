package io.augstream.cuda.device;

import java.util.ArrayList;
import java.util.List;

/**
 * Hands out one batch's memory piece by piece, and takes it all back at once. Calls of the driver's
 * allocator stall the whole GPU, so the pool settles on one block that fits the largest batch.
 */
final class MemoryPool {
  private static final int ALIGNMENT = 16;
  private static final long LARGEST_GROWTH = 1 << 28;

  final List<MemoryBlock> blocks = new ArrayList<>();

  private final Gpu gpu;
  private final MemoryBlock.Place place;
  private final long mostKept;
  private long nextSize;

  /** A pool that keeps nothing gives each piece a block of its own, of exactly its size. */
  MemoryPool(Gpu gpu, MemoryBlock.Place place, long mostKept) {
    this.gpu = gpu;
    this.place = place;
    this.mostKept = mostKept;
    nextSize = Math.min(mostKept, 1 << 20);
  }

  /** Returns the block whose last used bytes are the new piece. */
  MemoryBlock take(long bytes) {
    MemoryBlock block = blocks.isEmpty() ? null : blocks.get(blocks.size() - 1);
    long start = block == null ? 0 : (block.used + ALIGNMENT - 1) & -ALIGNMENT;
    if (block == null || start + bytes > block.size) {
      block = new MemoryBlock(gpu, place, Math.max(1, Math.max(bytes, nextSize)));
      blocks.add(block);
      nextSize = Math.min(Math.min(mostKept / 4, LARGEST_GROWTH), 2 * block.size);
      start = 0;
    }
    block.used = start + bytes;
    return block;
  }

  /** No work that uses the pieces may be in flight. */
  void reset() {
    if (blocks.size() == 1 && blocks.get(0).size <= mostKept) {
      blocks.get(0).used = 0;
      blocks.get(0).sent = 0;
    } else if (!blocks.isEmpty()) {
      long used = blocks.stream().mapToLong(block -> block.used).sum();
      nextSize = Math.min(mostKept, used + used / 4);
      free();
    }
  }

  void free() {
    blocks.forEach(MemoryBlock::free);
    blocks.clear();
  }
}
