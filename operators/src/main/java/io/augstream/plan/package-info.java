/** Fuses a view's primitives into passes, and works out which window of the source they read. */
package io.augstream.plan;
