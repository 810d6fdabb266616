package io.augstream.cuda.decode;

import io.augstream.codec.jpeg.AxisSampling;
import io.augstream.codec.jpeg.ComponentSampling;
import io.augstream.codec.jpeg.Coverage;
import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.JobTable;
import io.augstream.image.Rect;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Makes pixels of coefficients: {@code jpeg_idct.cu} writes a plane of samples for each component,
 * and {@code jpeg_color.cu} upsamples and converts them.
 */
final class InverseTransforms {
  static final int TRANSFORM_BYTES = 176;
  static final int PICTURE_BYTES = 152;

  private final CudaStream stream;
  private final JobTable transforms = new JobTable("jpeg_idct", TRANSFORM_BYTES);
  private final JobTable colors = new JobTable("jpeg_color", PICTURE_BYTES);

  InverseTransforms(CudaStream stream) {
    this.stream = stream;
  }

  /**
   * Has the window written to {@code pixels}, from the blocks that {@link EntropyDecoder} leaves.
   */
  void add(long blocks, int blocksPerMcu, Coverage coverage, Rect window, long pixels) {
    List<ComponentSampling> samplings = coverage.samplings();
    int threads = Math.toIntExact(window.pixels());
    ByteBuffer color = colors.add(threads);
    color.putLong(pixels).putInt(threads).putInt(samplings.size());
    color.putInt(window.x()).putInt(window.y()).putInt(window.width()).putInt(0);
    long firstBlock = blocks;
    for (ComponentSampling sampling : samplings) {
      long samples = transform(firstBlock, blocksPerMcu, sampling, coverage.mcus());
      describe(color, samples, sampling, coverage.mcus());
      firstBlock +=
          (long) EntropyDecoder.BLOCK_BYTES * sampling.across().blocks() * sampling.down().blocks();
    }
  }

  /** Adds a {@code Transform}, and returns the address of its samples. */
  private long transform(long firstBlock, int blocksPerMcu, ComponentSampling sampling, Rect mcus) {
    AxisSampling across = sampling.across();
    AxisSampling down = sampling.down();
    long samples = stream.allocate(mcus.pixels() * across.perMcu() * down.perMcu());
    int threads = Math.toIntExact(mcus.pixels() * across.blocks() * down.blocks());
    ByteBuffer job = transforms.add(threads);
    for (int quantizer : sampling.component().quantizers()) {
      job.putChar((char) quantizer);
    }
    job.putLong(firstBlock).putLong(samples).putInt(threads);
    job.putInt(mcus.width()).putInt(blocksPerMcu);
    job.putInt(across.blocks()).putInt(down.blocks());
    job.putInt(across.points()).putInt(down.points());
    return samples;
  }

  /** Writes a {@code Plane}. */
  private static void describe(
      ByteBuffer job, long samples, ComponentSampling sampling, Rect mcus) {
    job.putLong(samples).putInt(mcus.width() * sampling.across().perMcu());
    job.putInt(sampling.isSmooth() ? 1 : 0);
    describe(job, sampling.across(), mcus.x());
    describe(job, sampling.down(), mcus.y());
  }

  private static void describe(ByteBuffer job, AxisSampling axis, int firstMcu) {
    job.putInt(firstMcu * axis.perMcu()).putInt(axis.length() - 1).putInt(axis.stretch());
  }

  void launch() {
    transforms.launch(stream);
    colors.launch(stream);
  }

  void clear() {
    transforms.clear();
    colors.clear();
  }
}
