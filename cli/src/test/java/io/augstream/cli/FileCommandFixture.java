package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.codec.ImageFiles;
import io.augstream.image.Bytes;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.tensor.TensorDocument;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in this process, on files in a scratch folder. */
abstract class FileCommandFixture {
  static final Size PHOTO = new Size(64, 48);

  @TempDir Path root;

  record Result(int status, String out, String err) {}

  static Result run(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Stream.of(args).map(Object::toString).toArray(String[]::new);
    int status = Main.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Result(status, out.toString(), err.toString());
  }

  /** Runs a command in a JVM of its own, which prints to the file {@code log}. */
  Process start(List<String> options, Object... args) throws IOException {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.add("--add-exports=java.base/jdk.internal.module=ALL-UNNAMED");
    words.add("--enable-native-access=ALL-UNNAMED");
    words.addAll(options);
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    Stream.of(args).map(Object::toString).forEach(words::add);
    return new ProcessBuilder(words)
        .redirectErrorStream(true)
        .redirectOutput(at("log").toFile())
        .start();
  }

  static String succeed(Object... args) {
    Result result = run(args);
    assertThat(result.status()).as(result.err()).isZero();
    return result.out();
  }

  static byte[] jpeg(long seed) {
    RgbImage noise = RgbImage.black(PHOTO);
    new Random(seed).nextBytes(noise.pixels());
    return ImageFiles.jpeg(noise, 80);
  }

  Path at(String name) {
    return root.resolve(name);
  }

  Path file(String name, byte[] content) throws IOException {
    Files.createDirectories(at(name).getParent());
    return Files.write(at(name), content);
  }

  Path file(String name, String text) throws IOException {
    return file(name, text.getBytes(StandardCharsets.UTF_8));
  }

  Path pipeline(String text) throws IOException {
    return file("pipeline.yaml", text);
  }

  /** Class folders {@code in/0} and {@code in/1}, in which image i is {@code i.jpg}. */
  Path photos(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      file("in/" + i % 2 + "/" + i + ".jpg", jpeg(i));
    }
    return at("in");
  }

  /** A mask for a {@link #PHOTO}: class 7 on the left half, and 0 on the right. */
  void mask(String name) throws IOException {
    var ids = new BufferedImage(PHOTO.width(), PHOTO.height(), BufferedImage.TYPE_BYTE_GRAY);
    for (int i = 0; i < PHOTO.pixels(); i++) {
      ids.getRaster().getDataBuffer().setElem(i, i % PHOTO.width() < PHOTO.width() / 2 ? 7 : 0);
    }
    ImageIO.write(ids, "png", file(name, "").toFile());
  }

  /** Every file under a folder, by relative path. */
  Map<String, Bytes> contents(String folder) throws IOException {
    Map<String, Bytes> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(at(folder))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(at(folder).relativize(file).toString(), Bytes.of(Files.readAllBytes(file)));
      }
    }
    return contents;
  }

  TensorDocument document(String name) throws IOException {
    return TensorDocument.read(Bytes.of(Files.readAllBytes(at(name))));
  }
}
