/**
 * Start at {@link io.augstream.Augmenter}, which takes samples through a pipeline and an engine.
 */
package io.augstream;
