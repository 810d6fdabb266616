package io.augstream.batch;

import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.sample.Annotations;
import io.augstream.sample.Sample;
import io.augstream.sample.Segment;
import io.augstream.sample.TargetsOn;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Samples with every kind of target and awkward values, made from a seed. */
final class RandomSamples {
  private final Random random;

  RandomSamples(long seed) {
    random = new Random(seed);
  }

  List<Sample> next(int count) {
    return IntStream.range(0, count).mapToObj(this::sample).toList();
  }

  private Sample sample(int number) {
    int objects = random.nextInt(4);
    Annotations targets =
        new Annotations(
            maybe(random.nextLong()),
            maybe(bytes(700)),
            maybe(rows(objects, 4)),
            maybe(random.longs(objects).toArray()),
            maybe(Stream.generate(() -> rows(2, 3)).limit(objects).toArray(float[][][]::new)),
            maybe(Stream.generate(this::segment).limit(objects).toList()),
            maybe(size()),
            maybe(pick(TargetsOn.values())));
    return new Sample(
        pick("a/b.c d", "\"quoted\"\n", "caf\u00e9 \uD83D\uDE00", "../..", "") + number,
        random.nextInt(3),
        new EncodedImage(bytes(3000), maybe(bytes(100))),
        targets,
        pick("{}", "{\"a\":null}", "{\"n\":1.10,\"deep\":{\"id\":[1e-1,{},[]]},\"t\":\"\u00e9\"}"),
        pick(Map.of(), new TreeMap<>(Map.of("txt", bytes(90), "\u00e9.txt", bytes(9)))));
  }

  private Segment segment() {
    return random.nextBoolean()
        ? new Segment.Runs(size(), random.ints(5, 0, 1 << 20).toArray())
        : new Segment.Polygons(List.of(rows(random.nextInt(3), 6)));
  }

  /** Any bits at all: NaN, infinities, negative zero and denormals too. */
  private float[][] rows(int rows, int columns) {
    float[][] values = new float[rows][columns];
    for (float[] row : values) {
      for (int i = 0; i < columns; i++) {
        float any = Float.intBitsToFloat(random.nextInt());
        row[i] = pick(any, any, 640 * random.nextFloat(), -0f, Float.NaN, Float.NEGATIVE_INFINITY);
      }
    }
    return values;
  }

  private Size size() {
    return new Size(1 + random.nextInt(999), 1 + random.nextInt(999));
  }

  private Bytes bytes(int most) {
    byte[] bytes = new byte[pick(random.nextInt(most), 512, 0)];
    random.nextBytes(bytes);
    return Bytes.of(bytes);
  }

  private <T> @Nullable T maybe(T value) {
    return random.nextBoolean() ? value : null;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
