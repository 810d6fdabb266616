/** Steps that change each pixel's color. */
package io.augstream.steps.color;
