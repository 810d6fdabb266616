/**
 * torchvision's steps that change each pixel's color, with its arithmetic on bytes. Imports {@code
 * step}, {@code primitive} and {@code image}.
 */
package io.augstream.steps.color;
