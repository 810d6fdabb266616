package io.augstream.image;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;

/** A stretch of a byte array, shared and never copied, so that a batch's members cost nothing. */
public record Bytes(byte[] array, int offset, int length) {
  public Bytes {
    Objects.checkFromIndexSize(offset, length, array.length);
  }

  public static Bytes of(byte[] array) {
    return new Bytes(array, 0, array.length);
  }

  public int end() {
    return offset + length;
  }

  /** The unsigned byte at this position of the stretch. */
  public int at(int position) {
    return array[offset + Objects.checkIndex(position, length)] & 0xFF;
  }

  /** Whether these characters, a byte each, stand at the position. */
  public boolean matches(int position, String text) {
    boolean same = position <= length - text.length();
    for (int i = 0; same && i < text.length(); i++) {
      same = at(position + i) == text.charAt(i);
    }
    return same;
  }

  public Bytes slice(int from, int count) {
    return new Bytes(array, offset + Objects.checkFromIndexSize(from, count, length), count);
  }

  /** A big-endian view whose position 0 is the stretch's first byte. */
  public ByteBuffer buffer() {
    return ByteBuffer.wrap(array, offset, length).slice();
  }

  public byte[] copy() {
    return Arrays.copyOfRange(array, offset, end());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Bytes that
        && Arrays.equals(array, offset, end(), that.array, that.offset, that.end());
  }

  @Override
  public int hashCode() {
    return buffer().hashCode();
  }

  @Override
  public String toString() {
    return length + " bytes";
  }
}
