package io.augstream.codec.jpeg;

import io.augstream.image.Bytes;

/**
 * One channel of a JPEG.
 *
 * @param across blocks in each MCU, as is {@code down}
 * @param quantizers in zigzag order
 * @param dc the definition of a Huffman table, as is {@code ac}: 16 counts, then the symbols
 */
public record Component(int across, int down, int[] quantizers, Bytes dc, Bytes ac) {}
