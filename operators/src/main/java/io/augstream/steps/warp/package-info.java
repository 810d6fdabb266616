/** Steps that resample through an affine map, a perspective or a field of shifts. */
package io.augstream.steps.warp;
