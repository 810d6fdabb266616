package io.augstream.cli.files;

import io.augstream.agreement.TensorImage;
import io.augstream.codec.ImageFiles;
import io.augstream.sample.DType;
import io.augstream.sample.Outcome;
import io.augstream.sample.Output;
import io.augstream.sample.Tensor;
import io.augstream.tensor.OutputFolder;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes a sample's pictures and class masks as PNGs: ID.png, ID.mask.png, ID.0.png and so on. */
final class PngWriter {
  private PngWriter() {}

  static void write(OutputFolder folder, String name, Outcome.Augmented sample, Output output)
      throws IOException {
    for (Tensor tensor : sample.tensors()) {
      if (TensorImage.view(tensor).isPresent()) {
        String view = tensor.name().substring("image".length());
        folder.writePng(name + view, ImageFiles.png(TensorImage.of(tensor, output).picture()));
      } else if (tensor.name().startsWith("mask")) {
        folder.writePng(name + "." + tensor.name(), grayPng(tensor));
      }
    }
  }

  private static byte[] grayPng(Tensor mask) throws IOException {
    int height = mask.shape().get(0);
    int width = mask.shape().get(1);
    boolean narrow = mask.type() == DType.UINT8;
    BufferedImage ids =
        new BufferedImage(
            width, height, narrow ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_USHORT_GRAY);
    for (int i = 0; i < mask.elements(); i++) {
      ids.getRaster().getDataBuffer().setElem(i, (int) mask.get(i));
    }
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(png)) {
      ImageIO.write(ids, "png", out);
    }
    return png.toByteArray();
  }
}
