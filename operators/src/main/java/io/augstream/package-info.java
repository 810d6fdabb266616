/**
 * The library's front door: an {@link io.augstream.Augmenter} takes samples through a pipeline's
 * draws and an engine. It may import every other package of this module, and none imports it.
 */
package io.augstream;
