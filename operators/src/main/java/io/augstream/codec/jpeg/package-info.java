/**
 * The window decoder and its seek index, for 8-bit baseline JPEG in gray or YCbCr. At full scale it
 * gives exactly libjpeg-turbo's pixels. The CUDA engine shares its geometry, and has it find the
 * runs of MCUs that kernels decode. Everything here reads untrusted bytes.
 */
package io.augstream.codec.jpeg;
