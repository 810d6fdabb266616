/**
 * torchvision's steps that blur, sharpen, add noise, compress or erase. Imports {@code step},
 * {@code primitive}, {@code image} and the other steps' shared operations.
 */
package io.augstream.steps.filter;
