package io.augstream.cuda.decode;

import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.JobTable;
import io.augstream.image.Bytes;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * A batch's Huffman tables. Only their definitions are uploaded, each once; {@code
 * jpeg_codebook.cu} expands them to look-up tables.
 */
final class Codebooks {
  static final int JOB_BYTES = 32;

  /** As in {@code jpeg.cuh}: the bits that tell short codes apart. */
  private static final int SHORT_BITS = 10;

  private static final int LONGEST_CODE = 16;

  /** A look-up table on the GPU, as {@code Codebook} in {@code jpeg.cuh}. */
  record Codebook(long entries, int firstLong, int last) {
    void write(ByteBuffer job) {
      job.putLong(entries).putInt(firstLong).putInt(last);
    }
  }

  private final CudaStream stream;
  private final JobTable jobs = new JobTable("jpeg_codebook", JOB_BYTES);
  private final Map<Bytes, Codebook> known = new HashMap<>();

  Codebooks(CudaStream stream) {
    this.stream = stream;
  }

  /** The table for 16 counts and their symbols, as checked when the headers were read. */
  Codebook of(Bytes definition) {
    Codebook book = known.get(definition);
    if (book == null) {
      book = add(definition);
      known.put(Bytes.of(definition.copy()), book);
    }
    return book;
  }

  private Codebook add(Bytes definition) {
    int firstLong = 0;
    int end = 0;
    for (int length = 1; length <= LONGEST_CODE; length++) {
      end += definition.at(length - 1) << (LONGEST_CODE - length);
      firstLong = length <= SHORT_BITS ? end : firstLong;
    }
    int last = (1 << SHORT_BITS) + end - firstLong;
    Codebook book = new Codebook(stream.allocate(Character.BYTES * (last + 1L)), firstLong, last);
    CudaStream.Upload upload = stream.stage(definition.length());
    upload.bytes().put(definition.array(), definition.offset(), definition.length());
    ByteBuffer job = jobs.add(last + 1);
    book.write(job);
    job.putLong(upload.address()).putInt(last + 1);
    return book;
  }

  void launch() {
    jobs.launch(stream);
  }

  void clear() {
    jobs.clear();
    known.clear();
  }
}
