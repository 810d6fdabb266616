package io.augstream.cli;

import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import picocli.CommandLine.Parameters;

/** A command's first argument, where that is one pipeline. */
final class PipelineArgument {
  @Parameters(
      index = "0",
      paramLabel = "PIPELINE",
      description = "A pipeline file, or a preset's name.")
  private String fileOrPreset;

  Pipeline load() {
    return Pipelines.load(fileOrPreset);
  }
}
