package io.augstream.cuda.render;

import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.Upload;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Convolution;
import io.augstream.primitive.FixedPoint;
import java.nio.ByteBuffer;

/**
 * A square filter.
 *
 * @param filtered the canvas, less any rim that stays as it is
 */
record ConvolutionKernel(long weights, int side, int bits, Rect filtered) implements PixelKernel {
  static PixelKernel of(CudaStream stream, Convolution filter, Size canvas) {
    FixedPoint fixed = FixedPoint.of(filter);
    Upload weights = stream.stage(4 * fixed.values().length);
    weights.bytes().asIntBuffer().put(fixed.values());
    int rim = filter.keepsRim() ? filter.side() / 2 : 0;
    Rect filtered = Rect.between(rim, rim, canvas.width() - rim, canvas.height() - rim);
    return new ConvolutionKernel(weights.address(), filter.side(), fixed.bits(), filtered);
  }

  @Override
  public KernelFunction function() {
    return KernelFunction.CONVOLVE;
  }

  @Override
  public void put(ByteBuffer job) {
    LazyImage.put(job.putLong(weights).putInt(side).putInt(bits), filtered);
  }
}
