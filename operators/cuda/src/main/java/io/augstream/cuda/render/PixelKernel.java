package io.augstream.cuda.render;

import java.nio.ByteBuffer;

/** How a sweep makes its pixels: a kernel, and the fields that it adds to a sweep's job. */
interface PixelKernel {
  KernelFunction function();

  void put(ByteBuffer job);
}
