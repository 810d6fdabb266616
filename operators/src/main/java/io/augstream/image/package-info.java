/** Sizes, rectangles, matrices and plain pixel containers. Imports nothing else of augstream. */
package io.augstream.image;
