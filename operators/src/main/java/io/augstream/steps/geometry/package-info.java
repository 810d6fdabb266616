/**
 * torchvision's steps that move pixels: flips, resizes, crops, pads and warps. Imports {@code
 * step}, {@code primitive}, {@code image} and {@code sample}.
 */
package io.augstream.steps.geometry;
