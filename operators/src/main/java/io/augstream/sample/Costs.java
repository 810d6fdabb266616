package io.augstream.sample;

/**
 * Where one sample's time went, in nanoseconds.
 *
 * @param draw reading the header, and drawing
 * @param augment planning, the pixels after decoding, and the output's conversion
 * @param encode the host's, in making room for the tensors
 */
public record Costs(
    DecodeRoute route, long draw, long decode, long augment, long targets, long encode) {
  public static final Costs NONE = new Costs(DecodeRoute.NONE, 0, 0, 0, 0, 0);

  /** These, and then the others. Only the first decoding has a route. */
  public Costs plus(Costs more) {
    return new Costs(
        route == DecodeRoute.NONE ? more.route : route,
        draw + more.draw,
        decode + more.decode,
        augment + more.augment,
        targets + more.targets,
        encode + more.encode);
  }
}
