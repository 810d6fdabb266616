package io.augstream.cuda.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.codec.jpeg.BaselineJpeg;
import io.augstream.codec.jpeg.Jpegs;
import io.augstream.codec.jpeg.WindowDecoder;
import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.DeviceImage;
import io.augstream.cuda.device.TestGpu;
import io.augstream.image.Bytes;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Windows that are decoded together on the GPU, and each held to the window decoder's result. */
final class DecodeBatch implements AutoCloseable {
  private record Case(
      String name, byte[] file, byte @Nullable [] index, Rect window, int reduction) {
    BaselineJpeg jpeg() {
      return Objects.requireNonNull(BaselineJpeg.read(Jpegs.member(file)));
    }

    @Nullable Bytes seekIndex() {
      return index == null ? null : Jpegs.member(index);
    }
  }

  final CudaStream stream = TestGpu.stream();
  final GpuDecoder decodes = new GpuDecoder(stream);

  /** How many windows came to each end: a route, a fault, or {@code unsound} on the way to one. */
  final Map<String, Integer> ends = new HashMap<>();

  private final WindowDecoder reference = new WindowDecoder();
  private final List<Case> cases = new ArrayList<>();

  void add(String name, byte[] file, byte @Nullable [] index, Rect window, int reduction) {
    cases.add(new Case(name, file, index, window, reduction));
  }

  /** Adds any window of the file, at any reduction. */
  void add(String name, byte[] file, byte @Nullable [] index, Random random) {
    Size size = Objects.requireNonNull(BaselineJpeg.read(Bytes.of(file))).size();
    int reduction = 1 << random.nextInt(4);
    add(name, file, index, Jpegs.anyWindow(random, size.reduced(reduction)), reduction);
  }

  /** Runs what was added as the engine does, with a second launch for what proves unsound. */
  void check() {
    assertThat(run(run(cases, false), true)).isEmpty();
    cases.clear();
  }

  private List<Case> run(List<Case> given, boolean checked) {
    List<Case> accepted = new ArrayList<>();
    List<DecodedImage> results = new ArrayList<>();
    for (Case each : given) {
      try {
        results.add(
            decodes.add(each.jpeg(), each.seekIndex(), each.window, each.reduction, !checked));
        accepted.add(each);
      } catch (BadSampleException rejection) {
        assertThatThrownBy(() -> expected(each), each.name)
            .hasMessage(rejection.reason())
            .hasFieldOrPropertyWithValue("fault", rejection.fault());
        ends.merge(rejection.fault().name(), 1, Integer::sum);
      }
    }
    decodes.launch();
    stream.await();
    List<Case> unsound = new ArrayList<>();
    for (int i = 0; i < accepted.size(); i++) {
      Case each = accepted.get(i);
      DecodedImage result = results.get(i);
      if (result.isSound()) {
        Jpegs.Window expected = expected(each);
        assertThat(result.route()).as(each.name).isEqualTo(expected.route());
        assertThat(Arrays.mismatch(pixels(result.image()), expected.pixels()))
            .as("%s: %s at 1/%d", each.name, each.window, each.reduction)
            .isEqualTo(-1);
      } else {
        unsound.add(each);
      }
      ends.merge(result.isSound() ? result.route().name() : "unsound", 1, Integer::sum);
    }
    stream.reset();
    decodes.clear();
    return unsound;
  }

  private Jpegs.Window expected(Case each) {
    return Jpegs.decode(reference, each.file, each.index, each.window, each.reduction);
  }

  int[] pixels(DeviceImage image) {
    int[] pixels = new int[(int) image.window().pixels()];
    if (pixels.length > 0) {
      assertThat(image.stride()).isEqualTo(image.window().width());
      ByteBuffer bytes = stream.fetch(image.address(), Integer.BYTES * pixels.length);
      stream.await();
      bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(pixels);
    }
    return pixels;
  }

  @Override
  public void close() {
    stream.close();
  }
}
