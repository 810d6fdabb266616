package io.augstream.cuda.render;

import io.augstream.cuda.device.CudaStream;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.plan.WarpPass;
import io.augstream.primitive.Convolution;
import io.augstream.primitive.Displace;
import io.augstream.primitive.FixedPoint;
import java.nio.ByteBuffer;

/** How a sweep makes its pixels: a kernel, and the fields that it adds to a sweep's job. */
interface PixelKernel {
  KernelFunction function();

  void put(ByteBuffer job);

  /**
   * A square filter.
   *
   * @param filtered the canvas, less any rim that stays as it is
   */
  record ConvolutionKernel(long weights, int side, int bits, Rect filtered) implements PixelKernel {
    static PixelKernel of(CudaStream stream, Convolution filter, Size canvas) {
      FixedPoint fixed = FixedPoint.of(filter);
      CudaStream.Upload weights = stream.stage(4 * fixed.values().length);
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

  /** Samples through a grid of shifts. */
  record DisplaceKernel(SamplerArguments sampler, long shifts, Displace grid, Size canvas)
      implements PixelKernel {
    static PixelKernel of(CudaStream stream, Displace grid, Rect area, Size padded, Size canvas) {
      CudaStream.Upload shifts = stream.stage(Math.multiplyExact(8, grid.dx().length));
      shifts.bytes().asFloatBuffer().put(grid.dx()).put(grid.dy());
      SamplerArguments sampler =
          new SamplerArguments(area, padded, grid.sampling(), grid.border().mode());
      return new DisplaceKernel(sampler, shifts.address(), grid, canvas);
    }

    @Override
    public KernelFunction function() {
      return sampler.isCubic() ? KernelFunction.DISPLACE_CUBIC : KernelFunction.DISPLACE;
    }

    @Override
    public void put(ByteBuffer job) {
      sampler.put(job);
      job.putLong(shifts).putInt(grid.columns()).putInt(grid.rows());
      job.putInt(canvas.width()).putInt(canvas.height()).putInt(WarpPass.APRON);
    }
  }
}
