package io.augstream.codec;

import io.augstream.image.Bytes;
import io.augstream.image.Orientation;
import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * A JPEG's markers. libjpeg paints whatever is missing from a scan gray and carries on, so whether
 * a file is whole is settled here.
 */
final class JpegFile implements ImageFile {
  private static final int END_OF_IMAGE = 0xD9;
  private static final int START_OF_SCAN = 0xDA;
  private static final int EXIF_SEGMENT = 0xE1;
  private static final int EXTENDED_FRAME = 0xC1;
  private static final int MAX_SIDE = 65_500;
  private static final Bytes END_MARKER = Bytes.of(new byte[] {-1, (byte) END_OF_IMAGE});

  /** Encoders write about ten. Each costs a pass over the picture, however few its bytes. */
  private static final int MAX_SCANS = 500;

  /** libjpeg's warnings that it made up some pixels. */
  private static final Pattern PIXELS_LOST =
      Pattern.compile("premature end|bad Huffman code|bad arithmetic code|instead of RST");

  /** Arbitrary bytes and every restart marker, to stand in for a scan's lost codes. */
  private static final Bytes FILLER = filler();

  private final Bytes file;
  private final FieldReader fields;
  private Orientation orientation = Orientation.UPRIGHT;

  /** Where the markers' codes stand; each is followed by its segment's length. */
  private int frame = -1;

  private final int firstScan;

  JpegFile(Bytes file) {
    this.file = file;
    this.fields = new FieldReader(file, ImageFormat.JPEG, true);
    boolean exifSeen = false;
    int at = nextMarker(2);
    for (; fields.u8(at) != START_OF_SCAN; at = nextMarker(segmentEnd(at))) {
      int code = file.at(at);
      if (code == END_OF_IMAGE) {
        throw fields.damaged("it ends before any pixels");
      } else if (frame < 0 && (code & 0xF0) == 0xC0 && (code == 0xC0 || (code & 3) != 0)) {
        frame = at;
      } else if (code == EXIF_SEGMENT && !exifSeen && file.matches(at + 3, "Exif\0")) {
        exifSeen = true;
        orientation = TiffDirectory.exifOrientation(fields.slice(at + 3, segmentEnd(at) - at - 3));
      }
    }
    if (frame < 0) {
      throw fields.damaged("it has no frame header");
    }
    firstScan = at;
  }

  @Override
  public ImageHeader header(Limits limits) {
    int bits = fields.u8(frame + 3);
    if (bits != 8) {
      throw new BadSampleException(
          Fault.UNREADABLE, "a " + bits + "-bit JPEG; only 8-bit JPEG is read, so save it as PNG");
    }
    int width = fields.u16(frame + 6);
    int height = fields.u16(frame + 4);
    ImageHeader header = fields.header(width, height, orientation, limits);
    if (Math.max(width, height) > MAX_SIDE) {
      throw fields.damaged("its size of " + header.stored() + " is over " + MAX_SIDE + " a side");
    }
    return header;
  }

  @Override
  public ByteBuffer decode(OpenCvReader reader, Size stored) {
    int end = endMarker();
    boolean ended = end < file.length();
    Bytes body = file.slice(0, ended ? end - 1 : lengthLessPadding());
    Mat picture = reader.opaque(fields, stored, body, END_MARKER);
    String warning = reader.warning();
    if (ended && warning.isEmpty() && NativeStderrCapture.ARE_HEARD) {
      return picture.createBuffer();
    }
    if (PIXELS_LOST.matcher(warning).find()) {
      throw ended ? fields.damaged(warning) : fields.cutShort();
    }
    // libjpeg gives only its first warning, and none for a cut in arithmetic codes. But it ignores
    // what follows a whole scan, so pixels that depend on that were cut off.
    long checksum = reader.checksum(picture);
    picture = reader.opaque(fields, stored, body, FILLER, END_MARKER);
    if (reader.checksum(picture) != checksum) {
      throw fields.cutShort();
    }
    return picture.createBuffer();
  }

  @Override
  public MaskSamples decodeMask(OpenCvReader reader, Size stored) {
    throw MaskSamples.lossy("a JPEG");
  }

  /**
   * Where the end marker's code stands; the file's length if it has none.
   *
   * @throws BadSampleException if whole scans are missing too
   */
  private int endMarker() {
    int last = file.length() - 1;
    boolean oneScan =
        file.at(frame) <= EXTENDED_FRAME && fields.u8(firstScan + 3) == fields.u8(frame + 8);
    if (oneScan && file.at(last - 1) == 0xFF && file.at(last) == END_OF_IMAGE) {
      return last;
    }
    long[] finished = new long[256];
    int scans = 0;
    for (int at = firstScan; at <= last; at = nextMarker(segmentEnd(at))) {
      if (file.at(at) == END_OF_IMAGE) {
        return at;
      }
      if (file.at(at) == START_OF_SCAN) {
        if (++scans > MAX_SCANS) {
          throw new BadSampleException(
              Fault.TOO_LARGE, "the JPEG has more scans than the limit of " + MAX_SCANS);
        }
        markFinished(at, finished);
      }
    }
    for (int component = 0; component < fields.u8(frame + 8); component++) {
      if (finished[fields.u8(frame + 9 + 3L * component)] != -1L) {
        throw fields.cutShort();
      }
    }
    return file.length();
  }

  /** Sets, under each component's id, a bit for each coefficient that this scan completes. */
  private void markFinished(int scan, long[] finished) {
    int components = fields.u8(scan + 3);
    int band = scan + 4 + 2 * components;
    long coefficients = -1L;
    if ((file.at(frame) & 3) == 2) {
      boolean lowestBit = (fields.u8(band + 2) & 15) == 0;
      coefficients = lowestBit ? -1L << fields.u8(band) & -1L >>> (63 - fields.u8(band + 1)) : 0;
    }
    for (int i = 0; i < components; i++) {
      finished[fields.u8(scan + 4 + 2L * i)] |= coefficients;
    }
  }

  /** An unfinished download may end in zeros, which would pass for codes, or in half a marker. */
  private int lengthLessPadding() {
    int end = file.length();
    while (file.at(end - 1) == 0) {
      end--;
    }
    if (file.length() - end < 64) {
      return file.at(file.length() - 1) == 0xFF ? file.length() - 1 : file.length();
    }
    return file.at(end - 1) == 0xFF ? end + 1 : end;
  }

  private int segmentEnd(int marker) {
    int length = Math.max(2, fields.u16(marker + 1));
    fields.require(marker + 1, length);
    return marker + 1 + length;
  }

  /** Where the next code stands that begins a segment or ends the image; else the file's length. */
  private int nextMarker(int from) {
    byte[] bytes = file.array();
    for (int i = file.offset() + from, last = file.end() - 1; i < last; i++) {
      if (bytes[i] == -1) {
        int code = bytes[i + 1] & 0xFF;
        if (code > 1 && code != 0xFF && (code < 0xD0 || code >= END_OF_IMAGE)) {
          return i + 1 - file.offset();
        }
      }
    }
    return file.length();
  }

  private static Bytes filler() {
    byte[] bytes = new byte[1024];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) ((167 * i + 90) % 255);
    }
    for (int restart = 0; restart < 8; restart++) {
      bytes[500 + 64 * restart] = -1;
      bytes[501 + 64 * restart] = (byte) (0xD0 + restart);
    }
    return Bytes.of(bytes);
  }
}
