package io.augstream.jobs.loader;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/**
 * Blocks of a file that the trainer maps too. A block is used again once it is freed, since fresh
 * pages cost more than filling them does. Threads may share it.
 */
final class SharedMemory {
  /** Few and large, since each costs the trainer a file descriptor. Untouched pages are free. */
  private static final int SEGMENT_BYTES = 1 << 30;

  /** A multiple of any page size, as the offset of a mapping must be. */
  private static final int ALIGNMENT = 1 << 16;

  private static final long LEAST_SPARE_BYTES = 128 << 20;
  private static final int MADV_REMOVE = 9;

  /** The most that one block can hold. */
  static final int MOST_BYTES = SEGMENT_BYTES;

  /**
   * A stretch of the file.
   *
   * @param offset from the file's start, which also names it
   */
  record Block(long offset, ByteBuffer bytes) {}

  private final FileChannel file;
  private final Map<Long, Block> lent = new HashMap<>();

  /** Free blocks that still have their pages, the most recently used first. */
  private final Deque<Block> warm = new ArrayDeque<>();

  /** Free blocks whose pages have been given back, by their size. */
  private final Map<Integer, Deque<Block>> cold = new HashMap<>();

  private ByteBuffer segment = ByteBuffer.allocate(0);
  private long segmentsEnd;
  private long warmBytes;
  private long mostWarmBytes = LEAST_SPARE_BYTES;

  SharedMemory(FileChannel file) {
    this.file = file;
  }

  /** A block of old bytes, which is at least this long. */
  synchronized Block take(int bytes) {
    int size = sizeClass(bytes);
    // As many as a loader has in flight, so that an epoch's end gives none of them back.
    mostWarmBytes = Math.max(mostWarmBytes, 8L * size);
    Block block = takeWarm(size);
    if (block == null) {
      Deque<Block> emptied = cold.get(size);
      block = emptied == null || emptied.isEmpty() ? cut(size) : emptied.pop();
    }
    lent.put(block.offset, block);
    return block;
  }

  synchronized void free(long offset) {
    Block block = Objects.requireNonNull(lent.remove(offset));
    warm.push(block);
    warmBytes += block.bytes.capacity();
    keepAtMost(mostWarmBytes);
  }

  /** Gives back the pages of the free blocks that have waited longest. */
  synchronized void keepAtMost(long bytes) {
    while (warmBytes > bytes) {
      Block block = warm.removeLast();
      int size = block.bytes.capacity();
      warmBytes -= size;
      cold.computeIfAbsent(size, unused -> new ArrayDeque<>()).push(block);
      if (Platform.isLinux()) {
        Object[] arguments = {Native.getDirectBufferPointer(block.bytes), (long) size, MADV_REMOVE};
        NativeLibrary.getProcess().getFunction("madvise").invokeInt(arguments);
      }
    }
  }

  /** Pictures of many sizes share blocks, which may be up to twice as long as they need. */
  private @Nullable Block takeWarm(int size) {
    for (Iterator<Block> blocks = warm.iterator(); blocks.hasNext(); ) {
      Block block = blocks.next();
      if (block.bytes.capacity() >= size && block.bytes.capacity() / 2 < size) {
        blocks.remove();
        warmBytes -= block.bytes.capacity();
        return block;
      }
    }
    return null;
  }

  private Block cut(int size) {
    if (segment.remaining() < size) {
      segment =
          Failable.get(() -> file.map(FileChannel.MapMode.READ_WRITE, segmentsEnd, SEGMENT_BYTES));
      segmentsEnd += SEGMENT_BYTES;
    }
    int start = segment.position();
    segment.position(start + size);
    return new Block(segmentsEnd - SEGMENT_BYTES + start, segment.slice(start, size));
  }

  /** Four sizes to each doubling. */
  private static int sizeClass(int bytes) {
    int step = Math.max(ALIGNMENT, Integer.highestOneBit(bytes) / 4);
    return (bytes + step - 1) & -step;
  }
}
