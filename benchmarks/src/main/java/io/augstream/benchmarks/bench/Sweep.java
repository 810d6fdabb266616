package io.augstream.benchmarks.bench;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.augstream.batch.Batching;
import io.augstream.benchmarks.input.InputForm;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** One setting of a case, varied while the others stay. */
public enum Sweep {
  BATCH_SIZE,
  /** Powers of two, up to the number of cores. */
  THREADS,
  IMAGE_SIZE,
  /** The pipeline's first step, its first two, and so on. */
  CHAIN_LENGTH;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public List<Case> over(Case base) {
    return values(base).mapToObj(value -> at(base, value)).toList();
  }

  private IntStream values(Case base) {
    int cores = Runtime.getRuntime().availableProcessors();
    return switch (this) {
      case BATCH_SIZE -> IntStream.of(1, 8, 32, 64, 128);
      case THREADS -> IntStream.iterate(1, threads -> threads <= cores, threads -> 2 * threads);
      case IMAGE_SIZE -> IntStream.of(128, 256, 512, 1024);
      case CHAIN_LENGTH -> IntStream.rangeClosed(1, base.resolved().path("steps").size());
    };
  }

  private Case at(Case base, int value) {
    ObjectNode resolved = base.resolved().deepCopy();
    ArrayNode steps = resolved.withArrayProperty("steps");
    while (this == CHAIN_LENGTH && steps.size() > value) {
      steps.remove(value);
    }
    Batching batching = base.batching();
    if (this == BATCH_SIZE) {
      batching = new Batching(value, batching.seed(), batching.limits(), batching.indexing());
    }
    InputForm input = this == IMAGE_SIZE ? base.input().resized(value) : base.input();
    int threads = this == THREADS ? value : base.threads();
    var point = new Case.Point(this, value);
    return new Case(
        base.pipeline(), base.bank(), base.group(), resolved, input, batching, threads, point);
  }
}
