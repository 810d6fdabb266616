package io.augstream.targets;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The labels of all the pictures that a canvas shows, its own first, each with its share.
 *
 * @param shares that sum to 1
 */
record MixedLabels(List<Share> shares) {
  static MixedLabels of(@Nullable Long label) {
    return new MixedLabels(List.of(new Share(label, 1)));
  }

  @Nullable Long own() {
    return shares.get(0).label();
  }

  /**
   * After these layers are painted in order. Each weighs its opacity times the area it shows in.
   */
  MixedLabels under(List<Layer> layers, Size canvas) {
    // The layers' edges cut the canvas into cells, which a layer covers wholly or not at all.
    int[] xs = edges(layers.stream().flatMap(l -> Stream.of(l.area().x(), l.area().right())));
    int[] ys = edges(layers.stream().flatMap(l -> Stream.of(l.area().y(), l.area().bottom())));
    double[] weights = new double[layers.size()];
    for (int row = 1; row < ys.length; row++) {
      for (int column = 1; column < xs.length; column++) {
        Rect cell = Rect.between(xs[column - 1], ys[row - 1], xs[column], ys[row]);
        double showing = (double) cell.pixels() / canvas.pixels();
        for (int i = weights.length - 1; i >= 0; i--) {
          if (layers.get(i).area().contains(cell)) {
            weights[i] += showing * layers.get(i).opacity();
            showing *= 1 - layers.get(i).opacity();
          }
        }
      }
    }
    List<Share> mixed = new ArrayList<>();
    addScaled(Math.max(0, 1 - Arrays.stream(weights).sum()), mixed);
    for (int i = 0; i < weights.length; i++) {
      layers.get(i).labels().addScaled(weights[i], mixed);
    }
    return new MixedLabels(mixed);
  }

  /**
   * Exactly this many shares. Missing ones repeat the sample's own label with no weight; of too
   * many, the lightest partners give way to the rest.
   */
  List<Share> exactly(int count) {
    List<Share> kept = new ArrayList<>(shares);
    while (kept.size() > count) {
      List<Share> partners = kept.subList(1, kept.size());
      partners.remove(Collections.min(partners, Comparator.comparingDouble(Share::weight)));
    }
    double total = kept.stream().mapToDouble(Share::weight).sum();
    kept.replaceAll(share -> new Share(share.label(), share.weight() / total));
    kept.addAll(Collections.nCopies(count - kept.size(), new Share(own(), 0)));
    return kept;
  }

  private void addScaled(double weight, List<Share> into) {
    shares.forEach(share -> into.add(new Share(share.label(), share.weight() * weight)));
  }

  private static int[] edges(Stream<Integer> positions) {
    return positions.mapToInt(Integer::intValue).distinct().sorted().toArray();
  }

  /** One picture's label, if it has one, and its part in the canvas. */
  record Share(@Nullable Long label, double weight) {}

  /** A picture over this part of the canvas. */
  record Layer(MixedLabels labels, Rect area, double opacity) {}
}
