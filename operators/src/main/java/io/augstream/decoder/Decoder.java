package io.augstream.decoder;

import io.augstream.codec.ImageSource;
import io.augstream.image.Rect;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.DecodeRoute;
import org.jspecify.annotations.Nullable;

/**
 * Decodes windows of one kind of picture. It owns buffers, so each thread needs its own. A new one
 * is listed in {@link Decoders}, and every planned engine then reads its pictures.
 */
public interface Decoder extends AutoCloseable {
  /** Reads headers only. Null for a picture of another kind. */
  @Nullable Image open(ImageSource source);

  /** Ends a picture, and gives back the memory that an unusually large one took. */
  void trim();

  @Override
  default void close() {}

  /** A picture, as it is stored, that is ready to be decoded. */
  @FunctionalInterface
  interface Image {
    /** It can be decoded at one over this, and over each lower power of two. */
    default int maxReduction() {
      return 1;
    }

    /**
     * Decodes at least this window of the reduced picture, to be read until the decoder's next
     * call.
     *
     * @throws BadSampleException if the file is cut short or damaged
     */
    Window decode(Rect window, int reduction);
  }

  /** A decoded window, and how it was come by. */
  record Window(Rows rows, DecodeRoute route) {}

  /** Pixels that are converted only as they are asked for. */
  @FunctionalInterface
  interface Rows {
    /**
     * Writes an area as a {@code Raster}'s pixels, with no gaps, and perhaps the slack after them.
     */
    void read(Rect area, int[] pixels, int to);
  }
}
