package io.augstream.codec;

import io.augstream.image.Bytes;
import io.augstream.image.Orientation;
import io.augstream.image.Size;
import io.augstream.sample.Limits;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.bytedeco.opencv.opencv_core.Mat;
import org.jspecify.annotations.Nullable;

/**
 * A PNG's chunks. OpenCV is given only those that hold the picture, so a faulty profile or comment
 * costs nothing, and an animation gives its still image.
 */
final class PngFile implements ImageFile {
  private static final int GRAY = 0;
  private static final int COLOR = 2;
  private static final int PALETTE = 3;
  private static final int ALPHA = 4;

  /** The length of the signature and the header chunk. */
  private static final int HEAD = 33;

  private static final int COLOR_TYPE_AT = 25;

  /** A chunk's length, name and checksum. */
  private static final int FRAMING = 12;

  private final Bytes file;
  private final FieldReader fields;
  private final List<Bytes> data = new ArrayList<>();
  private @Nullable Bytes palette;
  private @Nullable Bytes transparency;
  private @Nullable Bytes exif;

  PngFile(Bytes file) {
    this.file = file;
    this.fields = new FieldReader(file, ImageFormat.PNG, true);
    fields.require(0, HEAD);
    if (!file.matches(8, "\0\0\0\rIHDR")) {
      throw fields.damaged("it does not begin with its header chunk");
    }
  }

  @Override
  public ImageHeader header(Limits limits) {
    limits.checkPixels("the image", fields.u32(16), fields.u32(20));
    readChunks();
    Orientation orientation =
        exif == null ? Orientation.UPRIGHT : TiffDirectory.exifOrientation(exif);
    return fields.header(fields.u32(16), fields.u32(20), orientation, limits);
  }

  private int bitDepth() {
    return file.at(24);
  }

  @Override
  public ByteBuffer decode(OpenCvReader reader, Size stored) {
    readChunks();
    int type = file.at(COLOR_TYPE_AT);
    Bytes[] parts = parts(file.slice(0, HEAD), palette, transparency);
    if (bitDepth() <= 8 && (type & ALPHA) == 0 && transparency == null) {
      return reader.opaque(fields, stored, parts).createBuffer();
    }
    Mat samples = reader.unchanged(fields, stored, parts);
    if (type == GRAY && transparency != null && transparency.length() == FRAMING + 2) {
      // OpenCV ignores a gray file's transparent level.
      int level = (transparency.at(8) << 8 | transparency.at(9)) & ((1 << bitDepth()) - 1);
      reader.whiten(samples, level * levelStep());
    }
    return reader.flatten(fields, samples, false).createBuffer();
  }

  @Override
  public MaskSamples decodeMask(OpenCvReader reader, Size stored) {
    readChunks();
    int type = file.at(COLOR_TYPE_AT);
    byte[] head = file.slice(0, HEAD).copy();
    if (type == PALETTE) {
      // As gray, the indices come through.
      head[COLOR_TYPE_AT] = GRAY;
      CRC32 checksum = new CRC32();
      checksum.update(head, 12, HEAD - 16);
      ByteBuffer.wrap(head).putInt(HEAD - 4, (int) checksum.getValue());
    }
    Mat samples = reader.unchanged(fields, stored, parts(Bytes.of(head), null, null));
    if (levelStep() > 1) {
      samples.convertTo(samples, -1, 1.0 / levelStep(), 0);
    }
    return new MaskSamples(
        type == ALPHA ? Channels.pick(samples, 0) : samples, type == PALETTE ? colors() : null);
  }

  private int[] colors() {
    FieldReader entries =
        new FieldReader(palette == null ? file.slice(0, 0) : palette, fields.format(), true);
    int[] colors = new int[Math.max(0, entries.file().length() - FRAMING) / 3];
    Arrays.setAll(colors, i -> (int) entries.unsigned(8 + 3L * i, 3));
    return colors;
  }

  /** A PNG that has no EXIF yet, with an orientation tag. */
  static byte[] withOrientation(byte[] png, Orientation orientation) {
    byte[] exif = TiffDirectory.exif(orientation);
    ByteBuffer tagged = ByteBuffer.allocate(png.length + FRAMING + exif.length);
    tagged.put(png, 0, HEAD).putInt(exif.length);
    tagged.put("eXIf".getBytes(StandardCharsets.US_ASCII)).put(exif);
    CRC32 checksum = new CRC32();
    checksum.update(tagged.array(), HEAD + 4, 4 + exif.length);
    return tagged.putInt((int) checksum.getValue()).put(png, HEAD, png.length - HEAD).array();
  }

  /** Gray of under 8 bits is stretched to 0..255, by this factor. */
  private int levelStep() {
    return bitDepth() == 0 || bitDepth() >= 8 ? 1 : 255 / ((1 << bitDepth()) - 1);
  }

  private Bytes[] parts(Bytes head, @Nullable Bytes colors, @Nullable Bytes alphas) {
    List<Bytes> parts = new ArrayList<>(List.of(head));
    if (colors != null && (file.at(COLOR_TYPE_AT) & COLOR) != 0) {
      parts.add(colors);
    }
    if (alphas != null && (file.at(COLOR_TYPE_AT) & ALPHA) == 0) {
      parts.add(alphas);
    }
    parts.addAll(data);
    return parts.toArray(Bytes[]::new);
  }

  private void readChunks() {
    data.clear();
    for (int at = HEAD; ; ) {
      Bytes chunk = fields.slice(at, fields.u32(at) + FRAMING);
      if (chunk.matches(4, "IDAT")) {
        addData(chunk);
      } else if (chunk.matches(4, "IEND")) {
        addData(chunk);
        return;
      } else if (chunk.matches(4, "PLTE")) {
        palette = chunk;
      } else if (chunk.matches(4, "tRNS")) {
        transparency = chunk;
      } else if (chunk.matches(4, "eXIf") && exif == null) {
        exif = chunk.slice(8, chunk.length() - FRAMING);
      } else if (Character.isUpperCase(chunk.at(4))) {
        // A capital says that the picture can't be understood without the chunk.
        throw fields.damaged("it has a critical chunk of an unknown kind at byte " + at);
      }
      at += chunk.length();
    }
  }

  private void addData(Bytes chunk) {
    int last = data.size() - 1;
    if (last >= 0 && data.get(last).end() == chunk.offset()) {
      Bytes before = data.get(last);
      data.set(last, new Bytes(file.array(), before.offset(), before.length() + chunk.length()));
    } else {
      data.add(chunk);
    }
  }
}
