package io.augstream.cuda;

import io.augstream.engine.Task;
import io.augstream.image.EncodedImage;
import java.util.ArrayList;
import java.util.List;

/**
 * The part of a batch that goes through one stream together.
 *
 * @param trustsIndexes false on the second try of tasks whose seek index proved wrong
 */
record SubBatch(List<Task> tasks, boolean trustsIndexes) {
  /** Below these sizes, the calls that a sub-batch costs outweigh what overlapping it gains. */
  private static final int FEWEST_ENCODED = 16;

  private static final int FEWEST_DECODED = 64;

  /** Cuts a batch into a sub-batch for each stream, or fewer. */
  static List<SubBatch> of(List<Task> batch, int streams) {
    if (batch.isEmpty()) {
      return List.of();
    }
    boolean encoded = batch.get(0).source().picture() instanceof EncodedImage;
    int worthwhile = batch.size() / (encoded ? FEWEST_ENCODED : FEWEST_DECODED);
    return new SubBatch(batch, true).cut(Math.max(1, Math.min(streams, worthwhile)));
  }

  List<SubBatch> cut(int parts) {
    List<SubBatch> subBatches = new ArrayList<>(parts);
    for (int part = 0; part < parts; part++) {
      int size = tasks.size();
      subBatches.add(
          new SubBatch(
              tasks.subList(part * size / parts, (part + 1) * size / parts), trustsIndexes));
    }
    return subBatches;
  }
}
