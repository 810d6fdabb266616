package io.augstream.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Bytes;
import io.augstream.image.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Fails if a new OpenCV's libjpeg stops printing its warnings through C's {@code stderr}. */
@DisabledOnOs(OS.WINDOWS)
class NativeStderrCaptureTest {
  @Test
  void libjpegsWarningIsCaughtAndTheStreamIsPutBack() {
    Size size = new Size(64, 64);
    Bytes file = Bytes.of(ImageFiles.jpeg(Photos.of(size, 1, 120), 90));
    Bytes end = file.slice(file.length() - 2, 2);

    try (OpenCvReader reader = new OpenCvReader()) {
      reader.opaque(
          new FieldReader(file, ImageFormat.JPEG, true),
          size,
          file.slice(0, file.length() - 200),
          end);

      assertThat(reader.warning()).contains("premature end of data segment");
    }
    assertThat(System.getProperties().stringPropertyNames())
        .noneMatch(name -> name.startsWith("augstream.stderr"));
  }
}
