package io.augstream.batch;

import io.augstream.image.Bytes;

/** A tar's bytes, in memory or in a file. */
interface Archive {
  long size();

  /** A stretch that lies within the archive. */
  Bytes read(long offset, int length);

  /** Reads hand out slices of these bytes, not copies. */
  static Archive of(Bytes bytes) {
    return new Archive() {
      @Override
      public long size() {
        return bytes.length();
      }

      @Override
      public Bytes read(long offset, int length) {
        return bytes.slice((int) offset, length);
      }
    };
  }
}
