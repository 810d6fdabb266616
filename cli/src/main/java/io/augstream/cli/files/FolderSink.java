package io.augstream.cli.files;

import io.augstream.cli.console.ProgressDisplay;
import io.augstream.cli.console.RejectionLog;
import io.augstream.jobs.worker.ReplySink;
import io.augstream.sample.Outcome;
import io.augstream.sample.Output;
import io.augstream.sample.OutputMemory;
import io.augstream.tensor.DocumentWriter;
import io.augstream.tensor.OutputFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Writes one worker's answers as files.
 *
 * @param epoch names the subfolder; null for none
 * @param documents null to write PNGs
 */
record FolderSink(
    OutputFolder folder,
    @Nullable Long epoch,
    Output output,
    @Nullable DocumentWriter documents,
    AtomicLong written,
    RejectionLog rejections,
    ProgressDisplay progress)
    implements ReplySink {
  OutputMemory memory() {
    return documents == null ? OutputMemory.FRESH : documents;
  }

  @Override
  public byte @Nullable [] deliver(int index, Outcome.Augmented sample) {
    byte[] document = documents == null ? null : documents.document(index);
    try {
      if (document == null) {
        PngWriter.write(
            folder, epoch == null ? sample.id() : epoch + "/" + sample.id(), sample, output);
      } else if (epoch == null) {
        folder.write(sample.id(), document);
      } else {
        folder.write(epoch, sample.id(), document);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    written.incrementAndGet();
    progress.advance(1);
    return document;
  }

  @Override
  public void reject(int index, Outcome.Rejected rejected) {
    reject(rejected);
  }

  void reject(Outcome.Rejected rejected) {
    rejections.add(rejected);
    progress.advance(1);
  }
}
