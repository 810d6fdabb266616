package io.augstream.cuda.render;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.plan.WarpPass;
import io.augstream.primitive.Border;
import io.augstream.primitive.Sampling;
import java.nio.ByteBuffer;

/**
 * How a padded input is read between its pixels, as {@code render_sampler.cuh} has it.
 *
 * @param area the part of it that may be read
 */
record SamplerArguments(Rect area, Size padded, Sampling sampling, Border.Mode border) {
  boolean isCubic() {
    return sampling == Sampling.BICUBIC;
  }

  @SuppressWarnings("EnumOrdinal") // the kernels' enum has the same order
  void put(ByteBuffer job) {
    float mirror = border.mirrors() ? WarpPass.mirror(border) : 0;
    LazyImage.put(job, area).putInt(sampling.ordinal());
    job.putFloat(mirror).putFloat(padded.width() - mirror).putFloat(padded.height() - mirror);
  }
}
