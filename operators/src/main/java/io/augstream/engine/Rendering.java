package io.augstream.engine;

import io.augstream.image.RgbImage;
import io.augstream.primitive.Primitive;
import io.augstream.sample.Output;
import java.util.List;

/**
 * One view to make.
 *
 * @param primitives to apply to the upright picture, in order
 * @param partners the pictures that pastes refer to
 * @param destination receives the tensor from its start; it may be longer, and holds old bytes
 */
public record Rendering(
    List<Primitive> primitives, List<RgbImage> partners, Output output, byte[] destination) {}
