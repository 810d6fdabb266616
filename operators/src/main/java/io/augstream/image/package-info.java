/** Sizes, rectangles, matrices and plain pixel containers. */
package io.augstream.image;
