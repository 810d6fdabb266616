/** Steps that paint over rectangles. */
package io.augstream.steps.erasing;
