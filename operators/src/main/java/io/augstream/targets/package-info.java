/**
 * Labels, masks, boxes and keypoints, carried through primitives once for all engines. Imports
 * {@code image}, {@code primitive}, {@code sample} and {@code codec}.
 */
package io.augstream.targets;
