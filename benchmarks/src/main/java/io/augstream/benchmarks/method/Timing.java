package io.augstream.benchmarks.method;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What some timed calls cost, in nanoseconds and bytes.
 *
 * @param images those that were delivered
 * @param threadCpu of the threads that made the calls
 * @param allocated on the Java heap
 */
public record Timing(
    long images,
    long wall,
    long threadCpu,
    long allocated,
    long draw,
    long decode,
    long augment,
    long targets) {
  public static final Timing NONE = new Timing(0, 0, 0, 0, 0, 0, 0, 0);

  /** This, and then the other. */
  public Timing plus(Timing other) {
    return new Timing(
        images + other.images,
        wall + other.wall,
        threadCpu + other.threadCpu,
        allocated + other.allocated,
        draw + other.draw,
        decode + other.decode,
        augment + other.augment,
        targets + other.targets);
  }

  /** The same work, done in this much wall time because threads shared it. */
  public Timing within(long nanos) {
    return new Timing(images, nanos, threadCpu, allocated, draw, decode, augment, targets);
  }

  public double microsPerImage(long nanos) {
    return nanos / 1e3 / Math.max(1, images);
  }

  /** Microseconds per image, by stage. */
  public Map<String, Double> stages() {
    Map<String, Double> stages = new LinkedHashMap<>();
    stages.put("draw", microsPerImage(draw));
    stages.put("decode", microsPerImage(decode));
    stages.put("augment", microsPerImage(augment));
    stages.put("targets", microsPerImage(targets));
    return stages;
  }
}
