package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.benchmarks.bench.Result;
import io.augstream.cli.console.ExitStatus;
import io.augstream.codec.ImageFiles;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.sample.Tensor;
import io.augstream.tensor.TensorDocument;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Lays datasets out as labelling tools export them, with the pictures in {@code in}. */
abstract class ExportFixture extends FileCommandFixture {
  static final Size PICTURE = new Size(100, 80);

  private int runs;
  private String out = "";

  void pictures(String... names) throws IOException {
    for (String name : names) {
      file("in/" + name, ImageFiles.jpeg(RgbImage.black(PICTURE), 80));
    }
  }

  /** A TIFF directory with this one tag, in hexadecimal. */
  static String exif(int orientation) {
    return "4d4d002a00000008"
        + "0001"
        + "011200030000000100%02x0000".formatted(orientation)
        + "00000000";
  }

  /** A JPEG whose EXIF has this orientation. */
  static byte[] turned(Size stored, int orientation) {
    byte[] jpeg = ImageFiles.jpeg(RgbImage.black(stored), 80);
    byte[] segment = HexFormat.of().parseHex("ffe10022457869660000" + exif(orientation));
    return ByteBuffer.allocate(jpeg.length + segment.length)
        .put(jpeg, 0, 2)
        .put(segment)
        .put(jpeg, 2, jpeg.length - 2)
        .array();
  }

  /** Runs {@code apply} with no steps, into a new folder. An @ begins a path in the scratch one. */
  Result apply(String input, String... options) throws IOException {
    return applyWith(pipeline("steps: []"), input, options);
  }

  Result applyWith(Object pipeline, String input, String... options) {
    out = "out" + runs++;
    Stream<Object> rest =
        Stream.of(options).map(word -> word.startsWith("@") ? at(word.substring(1)) : word);
    return run(Stream.concat(Stream.of("apply", pipeline, at(input), at(out)), rest).toArray());
  }

  /** What it says on standard error. */
  static String done(Result result) {
    assertThat(result.status()).as(result.err()).isZero();
    return result.err();
  }

  static String rejected(Result result) {
    assertThat(result.status()).as(result.err()).isEqualTo(ExitStatus.REJECTIONS);
    return result.err();
  }

  String stopped(Result result) {
    assertThat(result.status()).as(result.err()).isEqualTo(ExitStatus.WRONG_CALL);
    assertThat(at(out)).doesNotExist();
    return result.err();
  }

  /** The ids that the latest run wrote. */
  List<String> written() throws IOException {
    return contents(out).keySet().stream()
        .filter(name -> name.endsWith(".safetensors"))
        .map(name -> name.replace(".safetensors", ""))
        .toList();
  }

  TensorDocument output(String id) throws IOException {
    return document(out + "/" + id + ".safetensors");
  }

  double[] values(String id, String name) throws IOException {
    Tensor tensor = output(id).tensor(name);
    ByteBuffer data = tensor.data().buffer().order(ByteOrder.LITTLE_ENDIAN);
    double[] values = new double[data.remaining() / tensor.type().bytes()];
    Arrays.setAll(
        values,
        i ->
            switch (tensor.type()) {
              case UINT8 -> data.get() & 0xFF;
              case INT64 -> data.getLong();
              default -> data.getFloat();
            });
    return values;
  }
}
