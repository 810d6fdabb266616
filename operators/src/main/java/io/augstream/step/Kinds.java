package io.augstream.step;

import io.augstream.image.Rgb;
import io.augstream.image.Size;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The kinds of parameter. Bounds are included. */
public final class Kinds {
  /** The bound where there is no natural one: far past any useful value, yet safe to multiply. */
  public static final double NO_LIMIT = 1e6;

  /** The longest side that a file may ask for, which is also JPEG's. */
  public static final int MAX_SIDE = 65_535;

  public static final int MAX_KERNEL_SIDE = 255;
  public static final int MAX_CLASS_ID = 65_535;
  public static final int MAX_STEPS = 256;

  private Kinds() {}

  public static Kind<Boolean> bool() {
    return new Kind<>(
        "true or false",
        Map.of("type", "boolean"),
        (value, context) -> value.content() instanceof Boolean given ? given : null);
  }

  public static Kind<Double> number(double min, double max) {
    return new Kind<>(
        "a number" + bounds(min, max),
        Map.of("type", "number", "minimum", decimal(min), "maximum", decimal(max)),
        (value, context) -> {
          double given = value.content() instanceof Number x ? x.doubleValue() : Double.NaN;
          return given >= min && given <= max ? given : null;
        });
  }

  /** A number above 0. */
  public static Kind<Double> positive(double max) {
    return number(0, max).where(x -> x > 0, "a number above 0, up to " + decimal(max));
  }

  public static Kind<Double> probability() {
    return number(0, 1);
  }

  public static Kind<Integer> integer(int min, int max) {
    return new Kind<>(
        "a whole number" + bounds(min, max),
        Map.of("type", "integer", "minimum", min, "maximum", max),
        (value, context) ->
            value.content() instanceof Long given && given >= min && given <= max
                ? given.intValue()
                : null);
  }

  /** The length of a canvas's side. */
  public static Kind<Integer> side() {
    return integer(1, MAX_SIDE);
  }

  public static Kind<Integer> classId() {
    return integer(0, MAX_CLASS_ID);
  }

  /** {@code [low, high]}, in order. */
  public static Kind<Range> range(double min, double max) {
    return range(number(min, max));
  }

  /** {@code [low, high]}, in order, each of the given kind. */
  public static Kind<Range> range(Kind<Double> end) {
    return listOf(end, 2, 2)
        .map(ends -> new Range(ends.get(0), ends.get(1)))
        .where(range -> range.low() <= range.high(), "[low, high], each " + end.description());
  }

  /** {@code [low, high]}, or one number for both. */
  public static Kind<Range> rangeOrFixed(Kind<Double> end) {
    return end.map(x -> new Range(x, x)).or(range(end).described("[low, high] of such"));
  }

  /** {@code [low, high]} within the limit either way, or x for {@code [-x, x]}. */
  public static Kind<Range> symmetricRange(double limit) {
    return range(-limit, limit)
        .or(number(0, limit).map(x -> new Range(-x, x)).described("x for [-x, x]"));
  }

  /** {@code [low, high]} in whole numbers, or one number for both. */
  public static Kind<IntRange> intRange(int min, int max) {
    return integer(min, max)
        .map(x -> new IntRange(x, x))
        .or(
            listOf(integer(min, max), 2, 2)
                .map(ends -> new IntRange(ends.get(0), ends.get(1)))
                .where(range -> range.low() <= range.high(), "[low, high] of such"));
  }

  /** {@code [height, width]}, or one side for a square. */
  public static Kind<Size> size() {
    return oneOrMore(side(), 2)
        .map(sides -> new Size(sides.get(sides.size() - 1), sides.get(0)))
        .described("a side or [height, width], in whole pixels from 1 to " + MAX_SIDE);
  }

  /** A gray level, {@code [red, green, blue]}, or {@code mean} for the output's mean color. */
  public static Kind<Rgb> fill() {
    Kind<String> word = word("mean");
    Kind.Reader<Rgb> mean =
        (value, context) ->
            word.read(value, context) == null ? null : color(context.output().mean(), 255);
    return perChannel(number(0, 255))
        .map(levels -> color(levels, 1))
        .described("a level from 0 to 255, [red, green, blue]")
        .or(new Kind<>(word.description(), word.schema(), word.words(), mean));
  }

  /** Three values, for red, green and blue, of which the file may give one for all. */
  public static <T> Kind<List<T>> perChannel(Kind<T> item) {
    return oneOrMore(item, 3)
        .where(items -> items.size() != 2, item.description() + ", or three of them in a list")
        .map(items -> items.size() == 3 ? items : Collections.nCopies(3, items.get(0)));
  }

  /** One of these names. */
  public static Kind<String> word(String... words) {
    List<String> all = List.of(words);
    int last = words.length - 1;
    return new Kind<>(
        last == 0 ? words[0] : String.join(", ", all.subList(0, last)) + " or " + words[last],
        Map.of("enum", all),
        all,
        (value, context) ->
            value.content() instanceof String given && all.contains(given) ? given : null);
  }

  /** One of these constants, by its name in lower case. */
  @SafeVarargs
  public static <E extends Enum<E>> Kind<E> choice(E... constants) {
    Map<String, E> byName = new LinkedHashMap<>();
    for (E constant : constants) {
      byName.put(constant.name().toLowerCase(Locale.ROOT), constant);
    }
    return word(byName.keySet().toArray(String[]::new))
        .map(name -> Objects.requireNonNull(byName.get(name)));
  }

  public static <T> Kind<List<T>> listOf(Kind<T> item, int fewest, int most) {
    String count = fewest == most ? "" + most : fewest + " to " + most;
    return new Kind<>(
        "a list of " + count + ", each " + item.description(),
        Map.of("type", "array", "items", item.schema(), "minItems", fewest, "maxItems", most),
        (value, context) -> {
          List<Value> items = value.items();
          if (items == null || items.size() < fewest || items.size() > most) {
            return null;
          }
          List<T> read = new ArrayList<>();
          for (Value each : items) {
            T one = item.read(each, context);
            if (one == null) {
              return null;
            }
            read.add(one);
          }
          return List.copyOf(read);
        });
  }

  /** A list, or a bare item for a list of one. */
  public static <T> Kind<List<T>> oneOrMore(Kind<T> item, int most) {
    return item.<List<T>>map(List::of)
        .or(listOf(item, 1, most).described("a list of up to " + most + " of them"));
  }

  /** Steps within a step, each of which runs with its own {@code p}. */
  public static Kind<List<Step>> steps() {
    return weightedSteps(0).map(steps -> steps.stream().map(Chance::simplified).toList());
  }

  /** Steps within a step, with each one's {@code p} set apart, to serve as its weight. */
  public static Kind<List<Chance>> weightedSteps() {
    return weightedSteps(1);
  }

  private static Kind<List<Chance>> weightedSteps(int fewest) {
    Kind<Chance> step =
        new Kind<>(
            "a step",
            Map.of("$ref", "#/definitions/step"),
            (value, context) -> context.step(value));
    return listOf(step, fewest, MAX_STEPS).described("a list of up to " + MAX_STEPS + " steps");
  }

  /** Relative chances, in any scale. */
  public static Kind<Weights> weights() {
    return listOf(number(0, NO_LIMIT), 1, MAX_STEPS)
        .where(
            weights -> Collections.max(weights) > 0, "a list of weights, 0 or more and not all 0")
        .map(Weights::new);
  }

  private static Rgb color(List<Double> channels, double scale) {
    return new Rgb(
        (int) Math.round(scale * channels.get(0)),
        (int) Math.round(scale * channels.get(1)),
        (int) Math.round(scale * channels.get(2)));
  }

  private static String bounds(double min, double max) {
    return " from " + decimal(min) + " to " + decimal(max);
  }

  private static BigDecimal decimal(double number) {
    return new BigDecimal(BigDecimal.valueOf(number).stripTrailingZeros().toPlainString());
  }
}
