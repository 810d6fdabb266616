/**
 * The interface that every engine implements. Imports {@code image}, {@code primitive}, {@code
 * sample} and {@code codec}.
 */
package io.augstream.engine;
