package io.augstream.batch;

import io.augstream.image.Bytes;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;

/**
 * The 512-byte block before each member of a POSIX tar. Tar libraries copy each member out of a
 * stream, whereas a batch's members must stay slices of their record.
 */
record TarHeader(Bytes block) {
  static final int BLOCK = 512;

  private static final int NAME_LENGTH = 100;
  private static final int MODE = 100;
  private static final int SIZE = 124;
  private static final int SIZE_LENGTH = 12;
  private static final int CHECKSUM = 148;
  private static final int CHECKSUM_LENGTH = 8;
  private static final int TYPE = 156;
  private static final int LINK = 157;
  private static final int MAGIC = 257;
  private static final int OWNER = 265;
  private static final int PREFIX = 345;
  private static final int PREFIX_LENGTH = 155;

  /** What all the headers that we write share. The owner's name holds the format's version. */
  private static final byte[] TEMPLATE = new byte[BLOCK];

  static {
    put(TEMPLATE, MODE, String.join("\0", "0000644", "0000000", "0000000"));
    put(TEMPLATE, SIZE + SIZE_LENGTH, "0".repeat(11));
    put(TEMPLATE, TYPE, "0");
    put(TEMPLATE, MAGIC, "ustar\0" + "00");
    put(TEMPLATE, OWNER, "augstream-1");
  }

  /** The bytes that a member's content takes, padding included. */
  static long padded(long size) {
    return (size + BLOCK - 1) & -BLOCK;
  }

  /** Writes a regular file's header. The name takes under 100 bytes. */
  static void write(byte[] tar, int offset, String name, int size) {
    System.arraycopy(TEMPLATE, 0, tar, offset, BLOCK);
    put(tar, offset, name);
    putOctal(tar, offset + SIZE, SIZE_LENGTH - 1, size);
    putOctal(tar, offset + CHECKSUM, 7, new TarHeader(new Bytes(tar, offset, BLOCK)).sum());
  }

  boolean isValid() {
    long stated = number(CHECKSUM, CHECKSUM_LENGTH);
    return stated >= 0 && (stated == sum() || stated == signedSum()) && size() >= 0;
  }

  /** Whether this is one of the zero blocks that end an archive. */
  boolean isBlank() {
    return block.at(0) == 0 && block.equals(Bytes.of(new byte[BLOCK]));
  }

  char type() {
    return (char) block.at(TYPE);
  }

  /** Negative if malformed. From 8 GiB on, GNU tar sets the first bit and writes it in binary. */
  long size() {
    if (block.at(SIZE) == 0x80) {
      ByteBuffer fields = block.buffer();
      return fields.getInt(SIZE) == 1 << 31 ? fields.getLong(SIZE + Integer.BYTES) : -1;
    }
    return number(SIZE, SIZE_LENGTH);
  }

  String name() {
    String name = text(block.slice(0, NAME_LENGTH));
    // GNU's magic is "ustar" and a space, and it keeps times where POSIX has the prefix.
    boolean prefixed = block.at(PREFIX) != 0 && block.at(MAGIC + 5) == 0;
    return prefixed ? text(block.slice(PREFIX, PREFIX_LENGTH)) + "/" + name : name;
  }

  String link() {
    return text(block.slice(LINK, NAME_LENGTH));
  }

  /** UTF-8, up to the first zero byte. */
  static String text(Bytes field) {
    int end = field.offset();
    while (end < field.end() && field.array()[end] != 0) {
      end++;
    }
    return new String(field.array(), field.offset(), end - field.offset(), StandardCharsets.UTF_8);
  }

  /** The sum of the block's bytes, with the checksum's own counted as spaces. */
  private int sum() {
    byte[] array = block.array();
    int start = block.offset();
    int sum = ' ' * CHECKSUM_LENGTH;
    for (int i = 0; i < BLOCK; i++) {
      sum += array[start + i] & 0xFF;
    }
    for (int i = 0; i < CHECKSUM_LENGTH; i++) {
      sum -= array[start + CHECKSUM + i] & 0xFF;
    }
    return sum;
  }

  /** What some old tars state, which differs once a name is not ASCII. */
  private long signedSum() {
    return sum() - 256 * IntStream.range(0, BLOCK).filter(i -> block.at(i) > 127).count();
  }

  /** An octal field, or -1 if it holds anything else. */
  private long number(int offset, int length) {
    long value = 0;
    for (int i = offset; i < offset + length && block.at(i) != 0; i++) {
      int digit = block.at(i);
      if (digit >= '0' && digit <= '7') {
        value = 8 * value + digit - '0';
      } else if (digit != ' ') {
        return -1;
      }
    }
    return value;
  }

  private static void put(byte[] into, int offset, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    System.arraycopy(bytes, 0, into, offset, bytes.length);
  }

  private static void putOctal(byte[] into, int offset, int digits, int value) {
    int rest = value;
    for (int i = digits - 1; i >= 0; i--) {
      into[offset + i] = (byte) ('0' + (rest & 7));
      rest >>>= 3;
    }
  }
}
