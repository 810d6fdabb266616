package io.augstream.cuda.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.augstream.codec.Photos;
import io.augstream.codec.jpeg.BaselineJpeg;
import io.augstream.codec.jpeg.Jpegs;
import io.augstream.codec.jpeg.Jpegs.Subsampling;
import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.DeviceImage;
import io.augstream.cuda.device.OutOfGpuMemoryException;
import io.augstream.cuda.device.Shim;
import io.augstream.cuda.device.TestGpu;
import io.augstream.decoder.Decoder;
import io.augstream.decoder.RgbRows;
import io.augstream.image.Bytes;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("gpu")
class GpuDecoderTest {
  private static final Size SIZE = new Size(75, 53);

  @AutoClose private final DecodeBatch batch = new DecodeBatch();

  @ParameterizedTest
  @EnumSource(Subsampling.class)
  void aWindowHasExactlyTheWindowDecodersPixels(Subsampling subsampling) {
    for (int seed = 0; seed < 24; seed++) {
      Random random = new Random(1000L * subsampling.name().hashCode() + seed);
      int most = seed < 8 ? 7 : 150;
      Size size = new Size(1 + random.nextInt(most), 1 + random.nextInt(most));
      byte[] file = Jpegs.any(random, size, subsampling);
      for (byte[] index : Arrays.asList(null, Jpegs.index(file))) {
        for (int reduction = 1; reduction <= 8; reduction *= 2) {
          Size small = size.reduced(reduction);
          Rect window = seed % 4 == 0 ? small.bounds() : Jpegs.anyWindow(random, small);
          batch.add("seed " + seed, file, index, window, reduction);
        }
      }
      if (seed % 6 == 5) {
        batch.check();
      }
    }
    assertThat(batch.ends).containsOnly(entry("INDEXED", 96), entry("WALKED", 96));
  }

  /** Such a file's entries lie far apart, with restart markers between and upon them. */
  @Test
  void aSmoothFileIsEnteredBetweenItsRestartMarkers() {
    RgbImage photo = Photos.of(new Size(400, 40), 1, 0);
    Random random = new Random(1);
    for (int restarts = 0; restarts < 60; restarts++) {
      byte[] file = Jpegs.encode(photo, Subsampling.YCC_422, 0.5f, restarts, true);
      for (int i = 0; i < 4; i++) {
        batch.add("interval " + restarts, file, Jpegs.index(file), random);
      }
    }
    batch.check();
    assertThat(batch.ends).containsOnlyKeys("INDEXED");
  }

  @Test
  void quirksAreReadAsTheWindowDecoderReadsThem() {
    Jpegs.quirks()
        .forEach(
            (name, file) -> {
              Rect whole = BaselineJpeg.read(Bytes.of(file)).size().bounds();
              batch.add(name, file, Jpegs.index(file), whole, 1);
            });
    batch.check();
    assertThat(batch.ends).containsOnlyKeys("INDEXED");
  }

  @Test
  void aLargeWindowOutgrowsTheRunTable() {
    Size size = new Size(160, 1200);
    byte[] file = Jpegs.encode(Photos.of(size, 1, 200), Subsampling.GRAY, 1, 1, false);
    Rect window = new Rect(20, 0, 120, 1200);
    batch.add("indexed", file, Jpegs.index(file), window, 1);
    batch.add("walked", file, null, window, 1);
    batch.check();
    assertThat(batch.ends).containsOnlyKeys("INDEXED", "WALKED");
  }

  @Test
  void anEmptyWindowStillHasItsFileChecked() {
    byte[] file = Jpegs.any(new Random(1), SIZE, Subsampling.YCC_444);
    for (int reduction : new int[] {1, 8}) {
      batch.add("walked", file, null, Rect.EMPTY, reduction);
      batch.add("indexed", file, Jpegs.index(file), Rect.EMPTY, reduction);
      batch.add("cut", Arrays.copyOf(file, file.length - 20), null, Rect.EMPTY, reduction);
    }
    batch.check();
    assertThat(batch.ends).containsOnlyKeys("INDEXED", "WALKED", "CUT_SHORT");
  }

  @Test
  void aWindowOffThePictureIsRefused() {
    BaselineJpeg jpeg = BaselineJpeg.read(Bytes.of(Jpegs.any(new Random(1), SIZE)));
    assertThatThrownBy(() -> batch.decodes.add(jpeg, null, SIZE.bounds(), 2, true))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void pixelsFromTheHostAreCopiedAtOnce(boolean direct) {
    RgbImage photo = Photos.of(SIZE, 1, 200);
    int length = photo.pixels().length;
    ByteBuffer rgb = direct ? ByteBuffer.allocateDirect(length) : ByteBuffer.allocate(length);
    rgb.put(0, photo.pixels());
    List<DeviceImage> images =
        Stream.of(SIZE.bounds(), new Rect(0, 9, 75, 3), new Rect(70, 1, 5, 52), Rect.EMPTY)
            .map(window -> batch.decodes.add(new RgbRows(rgb, SIZE), window))
            .toList();
    rgb.put(0, new byte[length]);
    batch.decodes.launch();
    for (DeviceImage image : images) {
      assertThat(batch.pixels(image)).isEqualTo(Jpegs.cut(photo, image.window()));
    }
  }

  @Test
  void rowsOfAnyOtherDecoderAreUploaded() {
    RgbImage photo = Photos.of(SIZE, 1, 200);
    Rect window = new Rect(7, 3, 41, 29);

    Decoder.Rows rows = (area, pixels, to) -> RgbRows.of(photo).read(area, pixels, to);
    DeviceImage image = batch.decodes.add(rows, window);
    batch.stream.zero(batch.stream.allocate(16), 16); // any work sends what is staged

    assertThat(batch.pixels(image)).isEqualTo(Jpegs.cut(photo, window));
  }

  @Test
  void aSmallWindowTakesLittleOfALargeFile() {
    byte[] file =
        Jpegs.encode(Photos.of(new Size(800, 200), 1, 200), Subsampling.GRAY, 1, 0, false);
    BaselineJpeg jpeg = BaselineJpeg.read(Bytes.of(file));
    for (Bytes index : Arrays.asList(null, Bytes.of(Jpegs.index(file)))) {
      try (CudaStream small = TestGpu.stream(file.length / 8)) {
        GpuDecoder decodes = new GpuDecoder(small);
        assertThatThrownBy(() -> decodes.add(jpeg, index, jpeg.size().bounds(), 1, true))
            .isInstanceOf(OutOfGpuMemoryException.class);
        small.reset();
        decodes.clear();
        DecodedImage column = decodes.add(jpeg, index, new Rect(400, 0, 1, 200), 1, true);
        decodes.launch();
        small.await();
        assertThat(column.isSound()).isTrue();
      }
    }
  }

  @Test
  void aBatchOfAnySizeTakesFourLaunches() {
    Shim shim = TestGpu.shim();
    Random random = new Random(1);
    for (int i = 0; i < 20; i++) {
      batch.add("file " + i, Jpegs.any(random, SIZE), null, random);
    }
    long before = shim.shimLaunches();
    batch.check();
    assertThat(shim.shimLaunches() - before).isEqualTo(4);
  }

  @Test
  void jobsAreAsLargeAsTheKernelsTakeThem() {
    Shim shim = TestGpu.shim();
    assertThat(shim.shimJobBytes("jpeg_codebook")).isEqualTo(Codebooks.JOB_BYTES);
    assertThat(shim.shimJobBytes("jpeg_runs")).isEqualTo(EntropyDecoder.JOB_BYTES);
    assertThat(shim.shimJobBytes("jpeg_idct")).isEqualTo(InverseTransforms.TRANSFORM_BYTES);
    assertThat(shim.shimJobBytes("jpeg_color")).isEqualTo(InverseTransforms.PICTURE_BYTES);
    assertThat(shim.shimJobBytes("unpack_rgb")).isEqualTo(RgbUploads.JOB_BYTES);
  }
}
