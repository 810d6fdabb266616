package io.augstream.jobs.loader;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A batch that has been asked for, and is not yet answered. */
final class OpenBatch {
  final long number;
  final long seed;
  final long epoch;

  /** Whether an engine has died with it in hand, so that its samples are to run one at a time. */
  final boolean alone;

  final BatchReply reply;

  /** The samples that steps may mix. */
  final List<List<SampleSource>> records = new ArrayList<>();

  volatile boolean cancelled;

  OpenBatch(Pipe.Frame request, SharedMemory memory, Set<String> ragged) {
    JsonNode fields = request.fields();
    number = fields.path("batch").asLong();
    seed = fields.path("seed").asLong();
    epoch = fields.path("epoch").asLong();
    alone = fields.path("alone").asBoolean();
    int rows = 0;
    for (JsonNode entries : fields.path("records")) {
      List<SampleSource> record = new ArrayList<>();
      for (JsonNode entry : entries) {
        if (!entry.isNull()) {
          record.add(new SampleSource(rows, entry, request.payload()));
        }
        rows++;
      }
      records.add(record);
    }
    reply = new BatchReply(rows, memory, ragged);
  }
}
