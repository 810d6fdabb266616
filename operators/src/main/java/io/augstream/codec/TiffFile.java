package io.augstream.codec;

import static org.bytedeco.opencv.global.opencv_core.CV_32F;
import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_core.CV_8UC3;
import static org.bytedeco.opencv.global.opencv_core.LUT;
import static org.bytedeco.opencv.global.opencv_core.checkRange;
import static org.bytedeco.opencv.global.opencv_core.minMaxLoc;

import io.augstream.image.Bytes;
import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Limits;
import java.nio.ByteBuffer;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * A TIFF's first page. Gray, RGB and palette pages under the common lossless compressions are read
 * by {@link TiffSamples}. OpenCV reads the rest, which it can do only at 8 bits.
 */
final class TiffFile implements ImageFile {
  /** How far floats may pass 0 and 1: resampling a picture rings at its edges by about as much. */
  private static final double OVERSHOOT = 0.25;

  private final Bytes file;
  private final TiffPage page;
  private final FieldReader fields;

  TiffFile(Bytes file) {
    this.file = file;
    this.page = new TiffPage(TiffDirectory.first(file));
    this.fields = page.directory().fields;
    page.directory().requireWhole();
  }

  @Override
  public ImageHeader header(Limits limits) {
    TiffDirectory directory = page.directory();
    limits.checkPixels(
        "one tile of the image",
        directory.number(TiffBlocks.TILE_WIDTH, 0),
        directory.number(TiffBlocks.TILE_HEIGHT, 0));
    return fields.header(page.width(), page.height(), directory.orientation(), limits);
  }

  @Override
  public ByteBuffer decode(OpenCvReader reader, Size stored) {
    page.requireOneImage();
    // Pages of color are frames, and pages of one bit a document's: the first is a whole picture.
    if (page.isGray() && page.bits() > 1) {
      page.requireNoStack();
    }
    if (page.isSigned() || (page.bits() > 16 && !page.isFloat())) {
      throw page.unusable(
          (page.isSigned() ? "signed " : "unsigned ")
              + page.bits()
              + "-bit whole numbers, which have no agreed black and white");
    }
    TiffBlocks blocks = new TiffBlocks(page, stored);
    if (!blocks.canExpand() || page.photometric() > TiffPage.PALETTE) {
      return decodeOnOpenCv(reader, blocks, stored).createBuffer();
    }
    TiffSamples samples = new TiffSamples(page, blocks, stored);
    if (page.bands() == 3 && page.bits() == 8) {
      return samples.readInto(reader.picture(stored)).createBuffer();
    }
    if (page.photometric() == TiffPage.PALETTE) {
      return paint(samples.read(), reader.picture(stored)).createBuffer();
    }
    Mat levels = levels(samples.read());
    if (page.isGray()) {
      levels = page.hasAlpha() ? Channels.pick(levels, 0, 0, 0, 1) : levels;
    } else {
      levels = page.hasAlpha() ? Channels.pick(levels, 2, 1, 0, 3) : Channels.pick(levels, 2, 1, 0);
    }
    return reader.flatten(fields, levels, page.isPremultiplied()).createBuffer();
  }

  @Override
  public MaskSamples decodeMask(OpenCvReader reader, Size stored) {
    page.requireOneImage();
    page.requireNoStack();
    TiffBlocks blocks = new TiffBlocks(page, stored);
    if (blocks.isLossy()) {
      throw MaskSamples.lossy("a TIFF");
    }
    if (page.photometric() > TiffPage.PALETTE) {
      throw page.unusable("CMYK or YCbCr colours, not class ids");
    }
    // tifffile marks an array of booleans so, and means the numbers. A paint program means white.
    if (page.photometric() == TiffPage.WHITE_IS_ZERO && !page.isFromTifffile()) {
      throw page.unusable("grey in which 0 is white (miniswhite), so its ids may be inverted");
    }
    if (!blocks.canExpand()) {
      if (page.bits() > 1 || page.photometric() != TiffPage.BLACK_IS_ZERO) {
        throw unknownCompression(blocks);
      }
      Mat bits = Channels.pick(decodeOnOpenCv(reader, blocks, stored), 0);
      bits.convertTo(bits, CV_8U, 1 / 255.0, 0);
      return MaskSamples.of(bits);
    }
    Mat values = new TiffSamples(page, blocks, stored).read();
    if (page.bits() > 16 && !page.isSigned() && !page.isFloat() && range(values)[0] < 0) {
      throw page.unusable("numbers above " + Integer.MAX_VALUE + ", which are no class ids");
    }
    return new MaskSamples(
        page.photometric() == TiffPage.RGB
            ? Channels.pick(values, 2, 1, 0)
            : Channels.pick(values, 0),
        page.photometric() == TiffPage.PALETTE ? page.palette() : null);
  }

  private Mat decodeOnOpenCv(OpenCvReader reader, TiffBlocks blocks, Size stored) {
    if (!blocks.canExpand() && (!blocks.isForOpenCv() || page.isFloat())) {
      throw unknownCompression(blocks);
    }
    if (page.isFloat() || (page.isGray() && page.hasAlpha())) {
      throw page.unusable("CMYK or YCbCr colours as floats, or compressed grey with alpha");
    }
    if (blocks.canExpand() && !page.isSubsampled()) {
      blocks.forEachRow((plane, x, y, row) -> {}); // only to find damage
    }
    blocks.jpegs().forEach(jpeg -> requireWhole(reader, jpeg, blocks));
    // libtiff multiplies 8-bit colors by their straight alpha as it reads them.
    return page.hasAlpha() && page.bits() == 8
        ? reader.flatten(fields, reader.unchanged(fields, stored, asStored()), true)
        : reader.opaque(fields, stored, asStored());
  }

  /** OpenCV only logs what libjpeg has to say of a block, and delivers the picture. */
  private void requireWhole(OpenCvReader reader, Bytes jpeg, TiffBlocks blocks) {
    // Some writers code more rows than a strip has, but a huge claim must allocate nothing.
    Limits limits = new Limits(blocks.width * (blocks.height + 1024L), jpeg.length());
    try {
      JpegFile block = new JpegFile(jpeg);
      block.decode(reader, block.header(limits).stored());
    } catch (BadSampleException cause) {
      throw fields.damaged("in a strip or tile, " + cause.reason());
    }
  }

  private BadSampleException unknownCompression(TiffBlocks blocks) {
    return fields.unusable(
        "samples under a compression that is not read (number %s); save it with LZW or Deflate"
            .formatted(blocks.compression));
  }

  /** The samples scaled to 8 bits, with 0 for black. */
  private Mat levels(Mat samples) {
    if (page.isFloat()) {
      samples.convertTo(samples, CV_32F);
      requireZeroToOne(samples);
    }
    double gain = page.isFloat() ? 255 : 255.0 / ((1 << page.bits()) - 1);
    boolean inverted = page.photometric() == TiffPage.WHITE_IS_ZERO;
    samples.convertTo(samples, CV_8U, inverted ? -gain : gain, inverted ? 255 : 0);
    return samples;
  }

  private void requireZeroToOne(Mat floats) {
    if (!checkRange(floats)) {
      throw page.unusable("floats of which some are NaN or infinite");
    }
    double[] range = range(floats);
    if (range[0] < -OVERSHOOT || range[1] > 1 + OVERSHOOT) {
      throw page.unusable(
          "floats from %s to %s, where a picture has 0 for black and 1 for white"
              .formatted((float) range[0], (float) range[1]));
    }
  }

  private static double[] range(Mat samples) {
    double[] least = new double[1];
    double[] most = new double[1];
    minMaxLoc(samples.reshape(1), least, most, null, null, null);
    return new double[] {least[0], most[0]};
  }

  private Mat paint(Mat indices, Mat picture) {
    int[] palette = page.palette();
    byte[] rgb = new byte[3 * 256];
    for (int i = 0; i < 3 * palette.length; i++) {
      rgb[i] = (byte) (palette[i / 3] >> (16 - 8 * (i % 3)));
    }
    Mat table = new Mat(1, 256, CV_8UC3);
    table.data().put(rgb);
    LUT(Channels.pick(indices, 0, 0, 0), table, picture);
    return picture;
  }

  /** The file with its orientation set to 1, since OpenCV turns a TIFF even when told not to. */
  private Bytes[] asStored() {
    TiffDirectory.Numbers tag = page.directory().numbers(TiffDirectory.ORIENTATION);
    if (tag == null) {
      return new Bytes[] {file};
    }
    byte[] one = new byte[tag.bytes()];
    one[fields.bigEndian() ? one.length - 1 : 0] = 1;
    long after = tag.position() + one.length;
    return new Bytes[] {
      fields.slice(0, tag.position()), Bytes.of(one), fields.slice(after, file.length() - after)
    };
  }
}
