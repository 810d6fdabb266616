/**
 * torchvision's steps that mix a sample, and its label, with another of its record. Imports {@code
 * step}, {@code primitive} and {@code image}.
 */
package io.augstream.steps.mixing;
