package io.augstream.cli;

import io.augstream.Engines;
import io.augstream.engine.Engine;
import picocli.CommandLine.Option;

/** The choice of engine. */
final class EngineOption {
  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description = "fused (the default), native or cuda.")
  private String name = "fused";

  /** The engine's name, once it is known to run here. */
  String name() {
    create().close();
    return name;
  }

  /** A new engine, for one thread. */
  Engine create() {
    try {
      return Engines.create(name);
    } catch (IllegalArgumentException unavailable) {
      throw CommandException.wrongCall(String.valueOf(unavailable.getMessage()));
    }
  }
}
