/**
 * The small, closed set of things that can be done to pixels. Steps return primitives, and engines
 * implement them. Primitives compare by value. Imports only {@code image}.
 */
package io.augstream.primitive;
