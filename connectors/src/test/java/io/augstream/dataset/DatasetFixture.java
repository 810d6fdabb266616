package io.augstream.dataset;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.batch.Entry;
import io.augstream.codec.ImageFiles;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** A scratch folder to lay datasets out in. */
abstract class DatasetFixture {
  /** 200 x 100. */
  static final byte[] PNG = ImageFiles.png(RgbImage.black(new Size(200, 100)));

  @TempDir Path root;

  Path file(String name, byte[] content) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, content);
  }

  Path file(String name, String text) throws IOException {
    return file(name, text.getBytes(StandardCharsets.UTF_8));
  }

  void images(String... names) throws IOException {
    for (String name : names) {
      file(name, PNG);
    }
  }

  static List<String> ids(Dataset dataset) {
    return dataset.entries().stream().map(Entry::id).toList();
  }

  static Sample load(Dataset dataset, String id) {
    return dataset.entries().get(ids(dataset).indexOf(id)).load(Limits.DEFAULT);
  }

  static void assertRejected(Dataset dataset, String id, String... reason) {
    assertThatThrownBy(() -> load(dataset, id))
        .isInstanceOf(BadSampleException.class)
        .hasMessageContainingAll(reason);
  }

  static void assertRefused(Path input, DatasetOptions options, String... reason) {
    assertThatThrownBy(() -> Dataset.open(input, options))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(reason);
  }
}
