package io.augstream.cuda.device;

import io.augstream.engine.GpuException;
import java.nio.ByteBuffer;
import jcuda.Pointer;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;

/**
 * A stream with pooled memory, for one batch after another and one thread at a time. Work runs in
 * the order of the calls. Memory is aligned to 16 bytes, holds old bytes, and is valid until {@link
 * #reset}. Asking for more than the limit throws {@link OutOfGpuMemoryException}.
 */
public final class CudaStream implements AutoCloseable {
  /** As the launch bounds in launch.cuh say. */
  private static final int BLOCK_THREADS = 128;

  /** CUDA's limit on a grid's rows. */
  private static final int MOST_JOBS = 65_535;

  /**
   * Several times what the largest GPU runs at once. A wider grid would mostly start blocks that
   * lie past the end of a small job.
   */
  private static final int ENOUGH_BLOCKS = 1 << 15;

  private final Gpu gpu;
  private final CUstream handle = new CUstream();
  private final MemoryPool uploads;
  private final MemoryPool scratch;
  private final MemoryPool downloads;
  private final long usualLimit;
  private long limit;
  private long taken;
  private boolean busy;

  /** The limit is on the bytes of one batch, pinned ones included. */
  public CudaStream(Gpu gpu, long limit) {
    this(gpu, limit, limit);
  }

  CudaStream(Gpu gpu, long limit, long mostKept) {
    this.gpu = gpu;
    this.limit = limit;
    usualLimit = limit;
    uploads = new MemoryPool(gpu, MemoryBlock.Place.BOTH, mostKept);
    scratch = new MemoryPool(gpu, MemoryBlock.Place.GPU, mostKept);
    downloads = new MemoryPool(gpu, MemoryBlock.Place.HOST, mostKept);
    gpu.enter();
    CudaDriver.check(
        JCudaDriver.cuStreamCreate(handle, CUstream_flags.CU_STREAM_NON_BLOCKING), "make a stream");
  }

  /** Room for bytes that go to the GPU. Fill it before the next launch, which sends it. */
  public Upload stage(int bytes) {
    MemoryBlock block = take(uploads, bytes);
    long offset = block.used - bytes;
    return new Upload(block.slice(offset, bytes), block.address() + offset);
  }

  public long allocate(long bytes) {
    MemoryBlock block = take(scratch, bytes);
    return block.address() + block.used - bytes;
  }

  public void zero(long address, long bytes) {
    send();
    CudaDriver.check(
        JCudaDriver.cuMemsetD8Async(MemoryBlock.at(address), (byte) 0, bytes, handle),
        "clear memory");
  }

  /** Starts a table's jobs, each on the number of threads that it states. */
  void launch(String kernel, long table, int jobBytes, int jobs, int mostThreads) {
    send();
    int across = (int) ((mostThreads + BLOCK_THREADS - 1L) / BLOCK_THREADS);
    across = Math.max(1, Math.min(across, Math.max(256, ENOUGH_BLOCKS / jobs)));
    for (int first = 0; first < jobs; first += MOST_JOBS) {
      Pointer arguments = Pointer.to(Pointer.to(new long[] {table + (long) first * jobBytes}));
      int rows = Math.min(MOST_JOBS, jobs - first);
      CudaDriver.check(
          JCudaDriver.cuLaunchKernel(
              gpu.kernel(kernel), across, rows, 1, BLOCK_THREADS, 1, 1, 0, handle, arguments, null),
          "launch a kernel");
    }
  }

  /** Starts a copy to the host. The bytes are there after {@link #await}. */
  public ByteBuffer fetch(long address, int bytes) {
    MemoryBlock block = take(downloads, bytes);
    long offset = block.used - bytes;
    send();
    CudaDriver.check(
        JCudaDriver.cuMemcpyDtoHAsync(
            block.pinned.withByteOffset(offset), MemoryBlock.at(address), bytes, handle),
        "copy from the card");
    return block.slice(offset, bytes);
  }

  /**
   * Waits for all that has been started.
   *
   * @throws GpuException if any of it failed
   */
  public void await() {
    if (busy) {
      busy = false;
      gpu.enter();
      long start = System.nanoTime();
      int result = JCudaDriver.cuStreamSynchronize(handle);
      gpu.usage.waited(System.nanoTime() - start);
      CudaDriver.check(result, "finish a batch");
    }
  }

  /** Lets this batch take whatever the GPU has. What is over the limit is freed after it. */
  public void liftLimit() {
    limit = Long.MAX_VALUE;
  }

  /** Whether this batch has asked for more than the limit. */
  public boolean isOverLimit() {
    return taken > usualLimit;
  }

  /** Waits, and takes back all memory. */
  public void reset() {
    await();
    uploads.reset();
    scratch.reset();
    downloads.reset();
    taken = 0;
    limit = usualLimit;
  }

  @Override
  public void close() {
    gpu.enter();
    // Unchecked, so that a poisoned context is reported once, by the call that found it.
    JCudaDriver.cuStreamSynchronize(handle);
    JCudaDriver.cuStreamDestroy(handle);
    uploads.free();
    scratch.free();
    downloads.free();
  }

  private MemoryBlock take(MemoryPool pool, long bytes) {
    taken += bytes;
    if (taken > limit) {
      throw new OutOfGpuMemoryException("a batch needs more than " + limit + " bytes");
    }
    return pool.take(bytes);
  }

  /** Uploads all that has been staged since the last time. */
  private void send() {
    gpu.enter();
    busy = true;
    for (MemoryBlock block : uploads.blocks) {
      if (block.sent < block.used) {
        CudaDriver.check(
            JCudaDriver.cuMemcpyHtoDAsync(
                MemoryBlock.at(block.address() + block.sent),
                block.pinned.withByteOffset(block.sent),
                block.used - block.sent,
                handle),
            "copy to the card");
        block.sent = block.used;
      }
    }
  }

  /**
   * Pinned memory to fill, and where its bytes will be on the GPU.
   *
   * @param bytes little-endian; it holds old bytes
   */
  public record Upload(ByteBuffer bytes, long address) {}
}
