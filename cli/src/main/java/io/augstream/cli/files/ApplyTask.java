package io.augstream.cli.files;

import io.augstream.batch.Entry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Groups of entries that one thread takes, in order. */
record ApplyTask(List<List<Entry>> groups) {
  /**
   * Samples that share an id go to one thread, so that each gets the same file name on every run.
   *
   * @param wholeRecords false where records change nothing, and single samples share out more
   *     evenly
   */
  static List<ApplyTask> divide(List<List<Entry>> records, boolean wholeRecords) {
    List<Entry> entries = records.stream().flatMap(List::stream).toList();
    Set<String> seen = new HashSet<>();
    Set<String> shared =
        entries.stream().map(Entry::id).filter(id -> !seen.add(id)).collect(Collectors.toSet());
    List<List<Entry>> inTurn = new ArrayList<>();
    List<ApplyTask> tasks = new ArrayList<>(List.of(new ApplyTask(inTurn)));
    for (List<Entry> group : wholeRecords ? records : entries.stream().map(List::of).toList()) {
      if (group.stream().map(Entry::id).anyMatch(shared::contains)) {
        inTurn.add(group);
      } else {
        tasks.add(new ApplyTask(List.of(group)));
      }
    }
    return tasks;
  }
}
