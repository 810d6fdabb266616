package io.augstream.step;

import org.jspecify.annotations.Nullable;

/**
 * One declared key of a step, or of a section of the file.
 *
 * @param byDefault what a file that leaves it out is taken to say: a number, text, a boolean, a
 *     list of those, or null
 * @param doc one line, with units
 */
public record Parameter<T>(
    String name, Kind<T> kind, boolean required, @Nullable Object byDefault, String doc) {}
