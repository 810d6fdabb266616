package io.augstream.cli.option;

import java.util.List;
import picocli.CommandLine.Option;

/** The GPUs that the cuda engine runs on. */
public final class GpuOption {
  @Option(
      names = "--gpu",
      paramLabel = "N",
      split = ",",
      defaultValue = "0",
      description = "The cards for the cuda engine, which workers take in turn (default: 0).")
  private List<Integer> gpus;

  public List<Integer> gpus() {
    return List.copyOf(gpus);
  }
}
