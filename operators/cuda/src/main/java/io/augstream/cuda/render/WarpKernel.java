package io.augstream.cuda.render;

import io.augstream.cuda.device.CudaStream;
import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.plan.WarpPass;
import java.nio.ByteBuffer;
import java.util.List;

/** One resampling for a chain of warps. The GPU first clips each row to the canvases. */
final class WarpKernel implements PixelKernel {
  /** Pixels of a row that share an origin; {@code RUN} in the kernels. */
  private static final int RUN = 512;

  private static final int CLIP_BYTES = 72;

  /** Of an origin, and of a span. */
  private static final long ENTRY_BYTES = 16;

  private final SamplerArguments sampler;
  private final Matrix back;
  private final int runs;
  private final int clips;
  private final long origins;
  private final long spans;
  private final long points;

  WarpKernel(LaunchSchedule schedule, WarpPass pass, Rect area, Size padded, Rect window) {
    sampler = new SamplerArguments(area, padded, pass.sampling(), pass.border());
    back = pass.back();
    runs = (window.width() - 1) / RUN + 1;
    clips = pass.clips().size();
    origins =
        schedule.stream.allocate(
            ENTRY_BYTES * Math.multiplyExact(window.height(), runs + clips + 1));
    spans = origins + ENTRY_BYTES * window.height() * runs;
    points = pass.mirrorsFar(window) ? sendPoints(schedule.stream, pass, padded, window) : 0;
    long edges = clips == 0 ? 0 : send(schedule.stream.stage(CLIP_BYTES * clips), pass.clips());
    ByteBuffer job = schedule.add(KernelFunction.CLIP, 0, window.height());
    putRows(job).putLong(edges);
    for (double entry : back.toArray()) {
      job.putDouble(entry);
    }
    job.putInt(window.x()).putInt(window.right()).putInt(window.y()).putInt(window.height());
  }

  @Override
  public KernelFunction function() {
    return sampler.isCubic() ? KernelFunction.WARP_CUBIC : KernelFunction.WARP;
  }

  @Override
  public void put(ByteBuffer job) {
    sampler.put(job);
    putRows(job).putFloat((float) back.a()).putFloat((float) back.d()).putFloat((float) back.g());
    job.putInt(0).putLong(points); // on a boundary of eight bytes
  }

  private ByteBuffer putRows(ByteBuffer job) {
    return job.putLong(origins).putLong(spans).putInt(runs).putInt(clips);
  }

  private static long sendPoints(CudaStream stream, WarpPass pass, Size padded, Rect window) {
    CudaStream.Upload upload = stream.stage(Math.toIntExact(2L * Float.BYTES * window.pixels()));
    ByteBuffer bytes = upload.bytes();
    for (int y = window.y(); y < window.bottom(); y++) {
      for (int x = window.x(); x < window.right(); x++) {
        bytes.putFloat(pass.foldedX(x, y, padded)).putFloat(pass.foldedY(x, y, padded));
      }
    }
    return upload.address();
  }

  private static long send(CudaStream.Upload upload, List<WarpPass.Clip> clips) {
    ByteBuffer bytes = upload.bytes();
    for (WarpPass.Clip clip : clips) {
      for (int edge = 0; edge < 4; edge++) {
        bytes.putDouble(clip.slope(edge)).putDouble(clip.crossing(edge));
      }
      bytes.putInt(clip.leftEdges()).putInt(clip.fill().packed());
    }
    return upload.address();
  }
}
