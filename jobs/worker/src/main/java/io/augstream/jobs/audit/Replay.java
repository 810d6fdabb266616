package io.augstream.jobs.audit;

import io.augstream.Augmenter;
import io.augstream.Engines;
import io.augstream.agreement.Agreement;
import io.augstream.agreement.TensorImage;
import io.augstream.batch.Batch;
import io.augstream.image.Bytes;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Output;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import io.augstream.tensor.TensorDocument;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A failed audit, done again on both engines.
 *
 * @param afresh how the job's engine compares with the reference now. If it agrees, the fault lay
 *     in the worker's state or after the engine
 * @param picture a row for each view: what was emitted, the reference, and their difference
 */
public record Replay(Agreement afresh, RgbImage picture) {
  /** Differences are multiplied by this, to be seen. */
  public static final int DIFFERENCE_GAIN = 4;

  private static final int GAP = 8;

  /**
   * Redoes a report's sample.
   *
   * @throws BadSampleException if the report lacks the sample, or the job's engine rejects it
   */
  public static Replay of(FailureReport report, Limits limits) {
    FailureReport.Recipe recipe = report.recipe();
    List<Sample> record =
        report.batch() == null ? List.of() : Batch.read(Bytes.of(report.batch()), "").samples();
    if (recipe.position() < 0 || recipe.position() >= record.size()) {
      throw new BadSampleException(
          Fault.TOO_LARGE, "the report had no room for the sample's bytes");
    }
    Pipeline pipeline = Pipelines.parse(report.finding().pipeline(), recipe.resolvedPipeline());
    Function<String, Outcome> redo =
        engine -> {
          try (Augmenter augmenter = new Augmenter(pipeline, Engines.create(engine), limits)) {
            return augmenter.replay(record, recipe.position(), recipe.seed(), recipe.epoch());
          }
        };
    Outcome again = redo.apply(report.finding().engine());
    Outcome reference = redo.apply(report.finding().reference());
    List<RgbImage> emitted =
        pictures(
            report.document() == null
                ? tensors(again)
                : TensorDocument.read(Bytes.of(report.document())).tensors(),
            pipeline.output());
    return new Replay(
        Engines.compare(report.finding().engine(), again, reference, pipeline.output()),
        draw(emitted, pictures(tensors(reference), pipeline.output())));
  }

  private static List<Tensor> tensors(Outcome outcome) {
    return outcome instanceof Outcome.Augmented done ? done.tensors() : List.of();
  }

  private static List<RgbImage> pictures(List<Tensor> tensors, Output output) {
    return TensorImage.images(tensors).stream()
        .filter(tensor -> TensorImage.fits(tensor, output))
        .map(tensor -> TensorImage.of(tensor, output).picture())
        .toList();
  }

  /** A picture that is missing, or a difference of unequal sizes, leaves its place blank. */
  private static RgbImage draw(List<RgbImage> emitted, List<RgbImage> reference) {
    List<Size> sizes =
        Stream.concat(emitted.stream(), reference.stream()).map(RgbImage::size).toList();
    int width = GAP + sizes.stream().mapToInt(Size::width).max().orElse(0);
    int height = GAP + sizes.stream().mapToInt(Size::height).max().orElse(0);
    int rows = Math.max(emitted.size(), reference.size());
    RgbImage sheet = RgbImage.black(new Size(3 * width + GAP, rows * height + GAP));
    Arrays.fill(sheet.pixels(), (byte) 0xFF);
    for (int row = 0; row < emitted.size(); row++) {
      sheet.paste(emitted.get(row), GAP, GAP + row * height);
    }
    for (int row = 0; row < reference.size(); row++) {
      sheet.paste(reference.get(row), GAP + width, GAP + row * height);
      if (row < emitted.size() && emitted.get(row).size().equals(reference.get(row).size())) {
        sheet.paste(
            difference(emitted.get(row), reference.get(row)), GAP + 2 * width, GAP + row * height);
      }
    }
    return sheet;
  }

  private static RgbImage difference(RgbImage first, RgbImage second) {
    RgbImage difference = RgbImage.black(first.size());
    for (int i = 0; i < first.pixels().length; i++) {
      int levels = Math.abs((first.pixels()[i] & 0xFF) - (second.pixels()[i] & 0xFF));
      difference.pixels()[i] = (byte) Math.min(255, DIFFERENCE_GAIN * levels);
    }
    return difference;
  }
}
