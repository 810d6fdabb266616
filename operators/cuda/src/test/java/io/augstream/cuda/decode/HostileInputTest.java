package io.augstream.cuda.decode;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.codec.Photos;
import io.augstream.codec.jpeg.BaselineJpeg;
import io.augstream.codec.jpeg.Coverage;
import io.augstream.codec.jpeg.Jpegs;
import io.augstream.codec.jpeg.Jpegs.Subsampling;
import io.augstream.image.Bytes;
import io.augstream.image.Size;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Whatever a file or its index holds, the GPU ends as the window decoder does. On the shim, any
 * access outside a piece of the stream's memory fails these tests.
 */
@Tag("gpu")
class HostileInputTest {
  private static final Size SIZE = new Size(120, 56);
  private static final int SEEDS = Integer.getInteger("hostile.seeds", 60);
  private static final int ENTRIES_AT = 16;

  @AutoClose private final DecodeBatch batch = new DecodeBatch();

  /** Spoils a file and its index, which are its own copies, and adds them to the batch. */
  private interface Spoiler {
    void spoil(String name, byte[] file, byte[] index, Random random);
  }

  private void forManyFiles(Spoiler spoiler) {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(31L * seed);
      byte[] file = Jpegs.any(random, SIZE);
      byte[] index = Jpegs.index(file);
      for (int i = 0; i < 12; i++) {
        spoiler.spoil("seed " + seed + ", try " + i, file.clone(), index.clone(), random);
      }
      batch.check();
    }
  }

  /** Makes an index pass for that of another file. */
  private static byte[] vouching(byte[] index, byte[] file) {
    CRC32C checksum = new CRC32C();
    checksum.update(file);
    littleEndian(index).putInt(8, file.length).putInt(12, (int) checksum.getValue());
    return Jpegs.resealed(index);
  }

  private static ByteBuffer littleEndian(byte[] index) {
    return ByteBuffer.wrap(index).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Test
  void anIndexThatFailsItsChecksumsIsRefused() {
    forManyFiles(
        (name, file, index, random) -> {
          index[random.nextInt(index.length)] ^= (byte) (1 << random.nextInt(8));
          batch.add(name, file, index, random);
        });
    assertThat(batch.ends).containsOnlyKeys("INDEX_REFUSED");
  }

  @Test
  void forgedEntries() {
    forManyFiles(
        (name, file, index, random) -> {
          int entryBytes = 4 + 2 * Jpegs.components(file);
          int entries = (index.length - ENTRIES_AT) / entryBytes;
          ByteBuffer fields = littleEndian(index);
          for (int left = 1 + random.nextInt(4); left > 0; left--) {
            int at = ENTRIES_AT + entryBytes * random.nextInt(entries);
            switch (random.nextInt(5)) {
              case 0 -> fields.putInt(at, random.nextInt());
              case 1 -> fields.putInt(at, random.nextInt(8 * file.length));
              case 2 ->
                  fields.putShort(
                      at + 4 + 2 * random.nextInt(Jpegs.components(file)),
                      (short) random.nextInt());
              default -> fields.putInt(at, fields.getInt(at) + random.nextInt(-40, 40));
            }
          }
          batch.add(name, file, Jpegs.resealed(index), random);
        });
    assertThat(batch.ends).containsOnlyKeys("INDEXED", "INDEX_REFUSED", "unsound");
  }

  /** Entries that are in order pass the host, and leave the GPU far too few bits or too many. */
  @Test
  void forgedEntriesInOrder() {
    forManyFiles(
        (name, file, index, random) -> {
          double squeeze = random.nextInt(3) == 0 ? 0 : random.nextDouble();
          ByteBuffer fields = littleEndian(index);
          for (int at = ENTRIES_AT; at < index.length - 4; at += 4 + 2 * Jpegs.components(file)) {
            fields.putInt(at, (int) (squeeze * fields.getInt(at)));
          }
          batch.add(name, file, Jpegs.resealed(index), random);
        });
    assertThat(batch.ends).containsKeys("INDEX_REFUSED", "unsound");
  }

  @Test
  void aDamagedScanWithAndWithoutAnIndexThatVouchesForIt() {
    forManyFiles(
        (name, file, index, random) -> {
          int from = random.nextInt(Jpegs.scanStart(file), file.length);
          int to = Math.min(file.length, from + (1 << random.nextInt(12)));
          byte[] damaged = file;
          switch (random.nextInt(4)) {
            case 0 -> damaged = Arrays.copyOf(file, from);
            case 1 -> Arrays.fill(file, from, to, (byte) random.nextInt(256));
            case 2 ->
                IntStream.range(from, to).forEach(at -> file[at] = (byte) random.nextInt(255));
            default -> file[from] ^= (byte) (1 << random.nextInt(8));
          }
          batch.add(name, damaged, null, random);
          batch.add(name, damaged, vouching(index, damaged), random);
        });
    assertThat(batch.ends)
        .containsOnlyKeys(
            "INDEXED", "INDEX_REFUSED", "WALKED", "CUT_SHORT", "UNREADABLE", "unsound");
  }

  /** These give codes and coefficients that no encoder would write. */
  @Test
  void changedTablesAndSizes() {
    forManyFiles(
        (name, file, index, random) -> {
          int headers = Jpegs.scanStart(file);
          for (int left = 1 + random.nextInt(6); left > 0; left--) {
            file[random.nextInt(headers)] = (byte) random.nextInt(random.nextBoolean() ? 16 : 256);
          }
          BaselineJpeg jpeg = BaselineJpeg.read(Bytes.of(file));
          if (jpeg != null && jpeg.size().pixels() < 1 << 18) {
            batch.add(name, file, null, random);
            batch.add(name, file, vouching(index, file), random);
          }
        });
    assertThat(batch.ends).containsKeys("INDEXED", "WALKED", "CUT_SHORT", "UNREADABLE", "unsound");
  }

  /** A thread's work is bounded by the bits that its run was given, not by the MCUs it claims. */
  @Test
  void aRunStopsWithinAnMcuOfItsEnd() {
    Size size = new Size(8000, 8);
    byte[] file = Jpegs.encode(Photos.of(size, 1, 0), Subsampling.GRAY, 0.5f, 0, false);
    BaselineJpeg jpeg = Objects.requireNonNull(BaselineJpeg.read(Bytes.of(file)));
    RunTable runs = new RunTable();
    // Under the standard tables, zeros are a block of 63 coefficients in 191 bits, over and over.
    runs.begin(new byte[64]);
    runs.add(0, 200, 0, 0, 0, 1000, false);
    EntropyDecoder coefficients = new EntropyDecoder(batch.stream);
    EntropyDecoder.Job job = coefficients.add(runs, Coverage.of(jpeg, size.bounds(), 1), 1);
    batch.stream.zero(job.blocks, 1000L * EntropyDecoder.BLOCK_BYTES);
    coefficients.launch();
    ByteBuffer blocks = batch.stream.fetch(job.blocks, 1000 * EntropyDecoder.BLOCK_BYTES);
    batch.stream.await();
    assertThat(job.isSound()).isFalse();
    assertThat(
            IntStream.range(0, 1000)
                .filter(i -> blocks.getShort(i * EntropyDecoder.BLOCK_BYTES + 2) != 0))
        .containsExactly(0, 1);
  }
}
