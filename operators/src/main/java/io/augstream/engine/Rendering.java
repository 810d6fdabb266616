package io.augstream.engine;

import io.augstream.image.RgbImage;
import io.augstream.primitive.Primitive;
import io.augstream.sample.Output;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * One view to make.
 *
 * @param primitives to apply to the upright picture, in order
 * @param partners the pictures that pastes refer to
 * @param destination the host's memory, on the heap or off it. The tensor is written from index 0,
 *     over old bytes, and nothing around it is touched.
 */
public record Rendering(
    List<Primitive> primitives, List<RgbImage> partners, Output output, ByteBuffer destination) {
  public static List<List<Primitive>> primitivesOf(List<Rendering> views) {
    List<List<Primitive>> primitives = new ArrayList<>(views.size());
    views.forEach(view -> primitives.add(view.primitives));
    return primitives;
  }
}
