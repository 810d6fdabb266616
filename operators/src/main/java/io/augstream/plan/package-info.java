/**
 * Turns a view's primitives into as few passes as keep their meaning, and works out which window of
 * the source they read. Imports only {@code image} and {@code primitive}.
 */
package io.augstream.plan;
