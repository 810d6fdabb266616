package io.augstream.cuda.device;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** One kernel's jobs, gathered so that one launch runs them all. */
public final class JobTable {
  private final String kernel;
  private final int structBytes;
  private ByteBuffer structs = ByteBuffer.allocate(0);
  private int jobs;
  private int mostThreads;

  /** Takes the {@code sizeof} of the kernel's job. */
  public JobTable(String kernel, int structBytes) {
    this.kernel = kernel;
    this.structBytes = structBytes;
  }

  /** Returns a little-endian buffer at the start of a new job, to put all its fields in. */
  public ByteBuffer add(int threads) {
    int start = jobs * structBytes;
    checkFilled();
    if (start + structBytes > structs.capacity()) {
      structs =
          ByteBuffer.wrap(Arrays.copyOf(structs.array(), 2 * (start + structBytes)))
              .order(ByteOrder.LITTLE_ENDIAN);
    }
    jobs++;
    mostThreads = Math.max(mostThreads, threads);
    return structs.position(start);
  }

  /** Starts the jobs, if there are any, and empties the table. */
  public void launch(CudaStream stream) {
    if (mostThreads > 0) {
      checkFilled();
      CudaStream.Upload table = stream.stage(jobs * structBytes);
      table.bytes().put(structs.array(), 0, jobs * structBytes);
      stream.launch(kernel, table.address(), structBytes, jobs, mostThreads);
    }
    clear();
  }

  public void clear() {
    jobs = 0;
    mostThreads = 0;
    structs.position(0);
  }

  private void checkFilled() {
    if (structs.position() > jobs * structBytes) {
      throw new IllegalStateException("a job of " + kernel + " is over " + structBytes + " bytes");
    }
  }
}
