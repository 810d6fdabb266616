package io.augstream.cuda.device;

import java.nio.ByteBuffer;

/**
 * Pinned memory to fill, and where its bytes will be on the GPU.
 *
 * @param bytes little-endian; it holds old bytes
 */
public record Upload(ByteBuffer bytes, long address) {}
