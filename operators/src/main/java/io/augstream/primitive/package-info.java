/** What can be done to pixels: a closed set of values, which steps return and engines run. */
package io.augstream.primitive;
