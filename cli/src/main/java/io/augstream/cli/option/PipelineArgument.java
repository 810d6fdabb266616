package io.augstream.cli.option;

import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import java.util.Iterator;
import picocli.CommandLine.Parameters;

/** A command's first argument, where that is one pipeline. */
public final class PipelineArgument {
  @Parameters(
      index = "0",
      paramLabel = "PIPELINE",
      completionCandidates = Presets.class,
      description = "A pipeline file, or a preset: ${COMPLETION-CANDIDATES}.")
  private String fileOrPreset;

  public Pipeline load() {
    return Pipelines.load(fileOrPreset);
  }

  static final class Presets implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Pipelines.presets().iterator();
    }
  }
}
