/** Labels, masks, boxes and keypoints, carried through primitives once for all engines. */
package io.augstream.targets;
