package io.augstream.engine.fused;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.codec.ChildJvm;
import io.augstream.codec.ImageFiles;
import io.augstream.codec.ImageHeaders;
import io.augstream.codec.ImageSource;
import io.augstream.codec.Photos;
import io.augstream.engine.Chains;
import io.augstream.engine.Geometries;
import io.augstream.engine.Rendering;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.PixelFormat;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.kernel.Lanes;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.sample.DType;
import io.augstream.sample.Limits;
import io.augstream.sample.Output;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A replay on another machine must give the same bytes, so every kernel runs at each width. */
@Tag("slow")
class VectorWidthTest {
  @ParameterizedTest
  @ValueSource(ints = {128, 256})
  void narrowerVectorsGiveTheSameBytes(int bits, @TempDir Path folder)
      throws IOException, InterruptedException {
    ChildJvm child =
        ChildJvm.run(folder, "-XX:MaxVectorSize=" + bits / 8, List.of(Checksum.class.getName()));
    assertThat(child.output())
        .contains(Math.min(Lanes.COUNT, bits / 32) + " lanes: " + Checksum.ofEveryKernel() + ".");
  }

  static final class Checksum {
    private Checksum() {}

    public static void main(String[] args) {
      System.out.println(Lanes.COUNT + " lanes: " + ofEveryKernel() + ".");
    }

    static long ofEveryKernel() {
      Random random = new Random(1);
      CRC32C checksum = new CRC32C();
      try (FusedEngine engine = new FusedEngine()) {
        for (int i = 0; i < 120; i++) {
          RgbImage photo = Photos.of(random.nextInt(1, 200), random.nextInt(1, 200), i);
          Bytes jpeg = Bytes.of(ImageFiles.jpeg(photo, 90));
          ImageSource source =
              i % 2 == 0
                  ? ImageSource.of(photo)
                  : new ImageSource(
                      new EncodedImage(jpeg, null), ImageHeaders.read(jpeg, Limits.DEFAULT));
          List<Primitive> chain =
              i % 3 == 0
                  ? List.of(new Resize(new Size(3 + i / 3, 3 + i / 3), Sampling.BILINEAR))
                  : Chains.any(random, photo.size());
          Output output =
              new Output(
                  PixelFormat.RGB8,
                  Geometries.oneOf(
                      random,
                      new DType[] {DType.UINT8, DType.FLOAT16, DType.BFLOAT16, DType.FLOAT32}),
                  Geometries.oneOf(random, Output.Layout.values()),
                  Output.RGB.mean(),
                  Output.RGB.std());
          byte[] tensor = new byte[(int) output.bytes(Primitive.sizeAfter(photo.size(), chain))];
          engine.render(
              source,
              List.of(new Rendering(chain, Chains.PARTNERS, output, ByteBuffer.wrap(tensor))));
          checksum.update(tensor);
        }
      }
      return checksum.getValue();
    }
  }
}
