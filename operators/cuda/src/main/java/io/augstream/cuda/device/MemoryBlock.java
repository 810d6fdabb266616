package io.augstream.cuda.device;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** Memory from the driver: on the GPU, pinned on the host, or one of each with equal offsets. */
final class MemoryBlock {
  enum Place {
    GPU,
    HOST,
    BOTH
  }

  final long size;
  final Pointer pinned = new Pointer();

  /** How much has been handed out, and how much of that has been uploaded. */
  long used;

  long sent;

  private final Gpu gpu;
  private final Allocation allocation = new Allocation();
  private @Nullable ByteBuffer bytes;

  MemoryBlock(Gpu gpu, Place place, long size) {
    this.gpu = gpu;
    this.size = size;
    gpu.enter();
    if (place != Place.HOST) {
      checkAllocated(JCudaDriver.cuMemAlloc(allocation, size));
      gpu.usage.hold(size);
    }
    if (place != Place.GPU) {
      try {
        checkAllocated(JCudaDriver.cuMemHostAlloc(pinned, size, 0));
      } catch (RuntimeException e) {
        free();
        throw e;
      }
      bytes = pinned.getByteBuffer();
    }
  }

  static CUdeviceptr at(long address) {
    return new CUdeviceptr().withByteOffset(address);
  }

  long address() {
    return allocation.address();
  }

  ByteBuffer slice(long offset, int length) {
    return Objects.requireNonNull(bytes).slice((int) offset, length).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Errors are not checked: they would repeat one that has been thrown, or soon will be. */
  void free() {
    gpu.enter();
    if (address() != 0) {
      JCudaDriver.cuMemFree(allocation);
      gpu.usage.hold(-size);
    }
    if (bytes != null) {
      JCudaDriver.cuMemFreeHost(pinned);
    }
  }

  private void checkAllocated(int result) {
    if (result == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
      throw new OutOfGpuMemoryException("CUDA has no memory left for " + size + " more bytes");
    }
    CudaDriver.check(result, "allocate memory");
  }

  /** JCuda tells a pointer's value only to its subclasses. */
  private static final class Allocation extends CUdeviceptr {
    long address() {
      return getNativePointer();
    }
  }
}
