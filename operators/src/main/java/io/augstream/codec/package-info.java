/**
 * Image files: their headers, whole-image decoding on OpenCV, and masks. Imports {@code image} and
 * {@code sample}.
 */
package io.augstream.codec;
