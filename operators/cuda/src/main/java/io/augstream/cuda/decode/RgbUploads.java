package io.augstream.cuda.decode;

import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.JobTable;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import java.nio.ByteBuffer;

/** Uploads pixels at three bytes each, for {@code unpack_rgb.cu} to widen. */
final class RgbUploads {
  static final int JOB_BYTES = 24;

  private final CudaStream stream;
  private final JobTable jobs = new JobTable("unpack_rgb", JOB_BYTES);

  RgbUploads(CudaStream stream) {
    this.stream = stream;
  }

  /** Has a window of the picture written to {@code pixels}. */
  void add(ByteBuffer rgb, Size size, Rect window, long pixels) {
    int bytes = Math.toIntExact(3 * window.pixels());
    CudaStream.Upload upload = stream.stage(bytes);
    int stride = 3 * size.width();
    int piece = window.width() == size.width() ? bytes : 3 * window.width();
    int from = window.y() * stride + 3 * window.x();
    for (int to = 0; to < bytes; to += piece, from += stride) {
      upload.bytes().put(to, rgb, from, piece);
    }
    jobs.add(bytes / 3).putLong(upload.address()).putLong(pixels).putInt(bytes / 3);
  }

  void launch() {
    jobs.launch(stream);
  }

  void clear() {
    jobs.clear();
  }
}
