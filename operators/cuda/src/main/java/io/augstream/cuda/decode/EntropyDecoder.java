package io.augstream.cuda.decode;

import io.augstream.codec.jpeg.Component;
import io.augstream.codec.jpeg.Coverage;
import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.JobTable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Entropy decoding, by {@code jpeg_runs.cu}. A window's blocks come out MCU after MCU, row after
 * row, each as 64 shorts in zigzag order.
 */
final class EntropyDecoder {
  static final int BLOCK_BYTES = 64 * Short.BYTES;
  static final int JOB_BYTES = 168;

  private static final int MOST_COMPONENTS = 3;

  /** One window's job, which waits for the launch to learn where its status goes. */
  static final class Job {
    final long blocks;
    private final RunTable.Staged runs;
    private final Coverage coverage;
    private final int blocksPerMcu;

    /** Each component's DC table, then its AC table. */
    private final Codebooks.Codebook[] books;

    private @Nullable ByteBuffer statuses;
    private int status;

    private Job(
        long blocks,
        RunTable.Staged runs,
        Coverage coverage,
        int blocksPerMcu,
        Codebooks.Codebook[] books) {
      this.blocks = blocks;
      this.runs = runs;
      this.coverage = coverage;
      this.blocksPerMcu = blocksPerMcu;
      this.books = books;
    }

    /** Whether every run held its MCUs, and met the run that it was joined to. */
    boolean isSound() {
      return Objects.requireNonNull(statuses, "not launched").getInt(status) == 0;
    }

    private void write(ByteBuffer struct, long statusAddress) {
      struct.putLong(runs.runs()).putLong(runs.bits()).putLong(blocks).putLong(statusAddress);
      struct.putInt(runs.count()).putInt(runs.lastWord());
      struct.putInt(coverage.mcus().width()).putInt(blocksPerMcu);
      for (int i = 0; i < MOST_COMPONENTS; i++) {
        boolean present = i < coverage.samplings().size();
        Component component = coverage.samplings().get(present ? i : 0).component();
        books[present ? 2 * i : 0].write(struct);
        books[present ? 2 * i + 1 : 1].write(struct);
        struct.putInt(present ? component.across() * component.down() : 0).putInt(0);
      }
    }
  }

  private final CudaStream stream;
  private final Codebooks codebooks;
  private final JobTable jobs = new JobTable("jpeg_runs", JOB_BYTES);
  private final List<Job> waiting = new ArrayList<>();

  EntropyDecoder(CudaStream stream) {
    this.stream = stream;
    codebooks = new Codebooks(stream);
  }

  Job add(RunTable runs, Coverage coverage, int blocksPerMcu) {
    Codebooks.Codebook[] books = new Codebooks.Codebook[2 * coverage.samplings().size()];
    for (int i = 0; i < books.length; i++) {
      Component component = coverage.samplings().get(i / 2).component();
      books[i] = codebooks.of(i % 2 == 0 ? component.dc() : component.ac());
    }
    long blocks = stream.allocate(coverage.mcus().pixels() * blocksPerMcu * BLOCK_BYTES);
    Job job = new Job(blocks, runs.stage(stream), coverage, blocksPerMcu, books);
    waiting.add(job);
    return job;
  }

  void launch() {
    if (waiting.isEmpty()) {
      return;
    }
    // Zeros that travel with the upload spare the driver a call.
    CudaStream.Upload zeros = stream.stage(Integer.BYTES * waiting.size());
    for (Job job : waiting) {
      job.status = zeros.bytes().position();
      zeros.bytes().putInt(0);
      job.write(jobs.add(job.runs.count()), zeros.address() + job.status);
    }
    codebooks.launch();
    jobs.launch(stream);
    ByteBuffer statuses = stream.fetch(zeros.address(), Integer.BYTES * waiting.size());
    for (Job job : waiting) {
      job.statuses = statuses;
    }
    waiting.clear();
  }

  void clear() {
    codebooks.clear();
    jobs.clear();
    waiting.clear();
  }
}
