package io.augstream.cuda.render;

import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.Upload;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.plan.WarpPass;
import io.augstream.primitive.Displace;
import java.nio.ByteBuffer;

/** Samples through a grid of shifts. */
record DisplaceKernel(SamplerArguments sampler, long shifts, Displace grid, Size canvas)
    implements PixelKernel {
  static PixelKernel of(CudaStream stream, Displace grid, Rect area, Size padded, Size canvas) {
    Upload shifts = stream.stage(Math.multiplyExact(8, grid.dx().length));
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
