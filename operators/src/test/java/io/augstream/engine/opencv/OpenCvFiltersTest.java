package io.augstream.engine.opencv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.codec.ImageFiles;
import io.augstream.codec.Photos;
import io.augstream.engine.Definitions;
import io.augstream.image.Bytes;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Filter;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class OpenCvFiltersTest {
  private static RgbImage filtered(Filter filter, RgbImage image) {
    byte[] longer = Arrays.copyOf(image.pixels(), image.pixels().length + 5);
    try (OpenCvFilters filters = new OpenCvFilters()) {
      filters.apply(filter, longer, longer, image.size());
    }
    assertThat(longer).endsWith(0, 0, 0, 0, 0);
    return new RgbImage(image.size(), Arrays.copyOf(longer, image.pixels().length));
  }

  @Test
  void aMedianRemovesASpeckAndRepeatsEdgePixels() {
    RgbImage row = Photos.ofLevels(4, 9, 0, 0, 1, 0, 0, 1, 200, 0, 1, 0, 5);
    assertThat(Photos.levels(filtered(new Filter.Median(3), row)))
        .containsExactly(9, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 5);
  }

  @Test
  void jpegIsSavingAndOpening() {
    RgbImage photo = Photos.of(37, 23, 1);
    assertThat(filtered(new Filter.Jpeg(30), photo).pixels())
        .isEqualTo(
            ImageFiles.decode(Bytes.of(ImageFiles.jpeg(photo, 30)), Limits.DEFAULT).pixels());
  }

  @Test
  void aCanvasTooWideForJpegIsRejected() {
    assertThatThrownBy(() -> filtered(new Filter.Jpeg(30), RgbImage.black(new Size(70_000, 1))))
        .hasFieldOrPropertyWithValue("fault", Fault.UNFIT);
  }

  @Test
  void claheStretchesLightnessAndKeepsGrayGray() {
    RgbImage dull = Definitions.picture(new Size(32, 32), (x, y, c) -> 110 + x);
    RgbImage stretched = filtered(new Filter.Clahe(40, 1, 1), dull);
    assertThat(stretched.at(31, 0, 0) - stretched.at(0, 0, 0)).isGreaterThan(200);
    assertThat(Math.abs(stretched.at(16, 0, 0) - stretched.at(16, 0, 2))).isLessThan(2);
  }
}
