package io.augstream.cli.sheet;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Bytes;
import io.augstream.image.Rgb;
import io.augstream.image.RgbImage;
import io.augstream.sample.DType;
import io.augstream.sample.Output;
import io.augstream.sample.Tensor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ContactSheetTest {
  /** Fills a cell exactly, whose corner is at (4, 4) on the sheet. */
  private static final int SIDE = 288;

  private static Tensor bytes(String name, List<Integer> shape, int first, int value) {
    byte[] data = new byte[shape.stream().reduce(1, (a, b) -> a * b)];
    Arrays.fill(data, first, data.length, (byte) value);
    return new Tensor(name, DType.UINT8, shape, Bytes.of(data));
  }

  private static Tensor floats(String name, List<Integer> shape, float... values) {
    ByteBuffer data = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    data.asFloatBuffer().put(values);
    return new Tensor(name, DType.FLOAT32, shape, Bytes.of(data.array()));
  }

  private static Rgb at(RgbImage sheet, int cell, int x, int y) {
    int across = 4 + cell * (SIDE + 4) + x;
    return new Rgb(
        sheet.at(across, 4 + y, 0), sheet.at(across, 4 + y, 1), sheet.at(across, 4 + y, 2));
  }

  @Test
  void drawsEachViewsTargetsWhereTheyAre() {
    int half = SIDE / 2;
    ContactSheet sheet = new ContactSheet();
    sheet.add(
        "",
        List.of(
            bytes("image.1", List.of(SIDE, SIDE, 3), 0, 100),
            bytes("image.0", List.of(half, half, 3), 0, 100),
            floats("boxes.0", List.of(1, 4), 10, 20, 50, 60),
            floats("keypoints.0", List.of(1, 2, 3), 100, 100, 2, 120, 120, 0),
            bytes("mask.1", List.of(SIDE, SIDE), SIDE * half, 255)),
        Output.RGB);
    RgbImage picture = sheet.picture();

    assertThat(at(picture, 0, 20, 80)).isEqualTo(Cell.color(0));
    assertThat(at(picture, 0, 60, 80)).isEqualTo(Rgb.grey(100));
    assertThat(at(picture, 0, 201, 201)).isEqualTo(new Rgb(255, 0, 0));
    assertThat(at(picture, 0, 241, 241)).isEqualTo(Rgb.grey(100));
    assertThat(at(picture, 1, 20, half - 1)).isEqualTo(Rgb.grey(100));
    assertThat(at(picture, 1, 20, half)).isEqualTo(Rgb.grey((100 + 255) / 2));
  }

  @Test
  void aSliverWithALongCaptionStillFitsItsCell() {
    ContactSheet sheet = new ContactSheet();
    sheet.add(
        "\u00e9".repeat(999), List.of(bytes("image", List.of(1, 2000, 3), 0, 200)), Output.RGB);
    assertThat(at(sheet.picture(), 0, SIDE - 1, (SIDE - 1) / 2)).isEqualTo(Rgb.grey(200));
  }
}
