package io.augstream.primitive;

import java.util.List;

/** Paints other pictures over the canvas, one after another. Their targets come along. */
public record Paste(List<Layer> layers) implements Standalone {
  public Paste {
    layers = List.copyOf(layers);
  }

  /** Whether this lays changed copies of the canvas over it. */
  public boolean pastesItself() {
    return layers.stream().anyMatch(layer -> layer.partner() == Layer.SELF);
  }

  /**
   * A picture, put through {@code primitives} and painted with its top left corner at (x, y).
   *
   * @param partner the picture's position among the record's samples, or {@link #SELF}
   * @param opacity 0 to 1
   */
  public record Layer(int partner, List<Primitive> primitives, int x, int y, float opacity) {
    /** The canvas as it was before this paste. Such a layer brings no targets. */
    public static final int SELF = -1;

    public Layer {
      primitives = List.copyOf(primitives);
    }

    /** The weights of what lies under the layer, and of the layer. */
    public double[] shares() {
      return new double[] {1 - opacity, opacity};
    }
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.paste(this);
  }
}
