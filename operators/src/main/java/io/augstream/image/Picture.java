package io.augstream.image;

/** An image as a user hands it over: still encoded, or decoded already. */
public sealed interface Picture permits EncodedImage, RgbImage {}
