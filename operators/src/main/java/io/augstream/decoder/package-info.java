/** How the engines that follow plans get at a source's pixels: one decoder for each kind. */
package io.augstream.decoder;
