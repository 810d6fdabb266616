package io.augstream.cli.option;

import io.augstream.Engines;
import io.augstream.cli.console.CommandException;
import io.augstream.engine.Engine;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The choice of engine. */
public final class EngineOption {
  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description = "fused (the default), native or cuda.")
  private String name = "fused";

  @Mixin private GpuOption gpus;

  private final AtomicInteger created = new AtomicInteger();

  public List<Integer> gpus() {
    return gpus.gpus();
  }

  /** The name as it was given, for workers on other machines. */
  public String given() {
    return name;
  }

  /** The engine's name, once it is known to run here. */
  public String name() {
    gpus().forEach(gpu -> create().close());
    return name;
  }

  /** Workers take the GPUs in turn. */
  public int nextGpu() {
    return gpus().get(created.getAndIncrement() % gpus().size());
  }

  /** A new engine, for one thread. */
  public Engine create() {
    return create(name, nextGpu());
  }

  /** Ends the command unless this engine runs here. */
  public static void check(String name) {
    create(name, 0).close();
  }

  private static Engine create(String name, int gpu) {
    try {
      return Engines.create(name, gpu);
    } catch (IllegalArgumentException unavailable) {
      throw CommandException.wrongCall(String.valueOf(unavailable.getMessage()));
    }
  }
}
