package io.augstream.image;

import org.jspecify.annotations.Nullable;

/** An image file's bytes, with its seek index if one came along. */
public record EncodedImage(Bytes bytes, @Nullable Bytes seekIndex) implements Picture {
  public static EncodedImage of(byte[] file) {
    return new EncodedImage(Bytes.of(file), null);
  }
}
