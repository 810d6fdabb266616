package io.augstream.sample;

/**
 * Where one sample's time went, in nanoseconds.
 *
 * @param draw reading the header, and drawing
 * @param augment planning, the pixels after decoding, and the output's conversion
 */
public record Costs(DecodeRoute route, long draw, long decode, long augment, long targets) {}
