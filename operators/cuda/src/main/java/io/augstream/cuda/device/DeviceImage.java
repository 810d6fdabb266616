package io.augstream.cuda.device;

import io.augstream.image.Rect;

/**
 * A window of a canvas on the GPU, as ints of the form {@code 0x00BBGGRR}.
 *
 * @param address of the window's first pixel
 * @param stride in pixels
 */
public record DeviceImage(long address, int stride, Rect window) {}
