/** Steps that crop or pad, and so change the canvas without resampling it. */
package io.augstream.steps.crop;
