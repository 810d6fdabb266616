/** Image files: their headers, whole-image decoding on OpenCV, and masks. */
package io.augstream.codec;
