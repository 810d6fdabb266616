/**
 * How the engines that follow plans get at a source's pixels: a {@link
 * io.augstream.decoder.Decoder} for each kind of picture that can be read in part, and one for all
 * the others.
 */
package io.augstream.decoder;
