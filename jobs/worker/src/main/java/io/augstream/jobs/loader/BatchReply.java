package io.augstream.jobs.loader;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.augstream.batch.Captions;
import io.augstream.jobs.loader.SharedMemory.Block;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import io.augstream.sample.TensorSpec;
import io.augstream.tensor.Rejections;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The answer to one batch, as it is put together. Each row is for one thread. */
final class BatchReply {
  private final SharedMemory memory;
  private final Set<String> ragged;
  private final Map<String, Column> columns = new ConcurrentSkipListMap<>();
  private final Queue<Block> blocks = new ConcurrentLinkedQueue<>();
  private final @Nullable String[] ids;
  private final @Nullable String[] extras;
  private final Outcome.@Nullable Rejected[] rejections;

  /** {@code ragged} has the names whose tensors differed in the loader's last batch. */
  BatchReply(int rows, SharedMemory memory, Set<String> ragged) {
    this.memory = memory;
    this.ragged = ragged;
    ids = new String[rows];
    extras = new String[rows];
    rejections = new Outcome.Rejected[rows];
  }

  /** Copies a sample's targets into their places, and returns those of its images. */
  List<ByteBuffer> place(int row, List<TensorSpec> tensors) {
    List<ByteBuffer> images = new ArrayList<>(1);
    for (TensorSpec tensor : tensors) {
      ByteBuffer place = column(tensor).place(tensor, row);
      if (tensor instanceof Tensor made) {
        place.put(0, made.buffer(), 0, place.capacity());
      } else {
        images.add(place);
      }
    }
    return images;
  }

  void deliver(int row, Sample sample) {
    ids[row] = sample.id();
    extras[row] = Captions.withExtra(sample);
  }

  void reject(int row, Outcome.Rejected rejected) {
    rejections[row] = rejected;
  }

  /** Ends a batch that nobody waits for. */
  void discard() {
    blocks.forEach(block -> memory.free(block.offset()));
  }

  /** Ends the batch. Its blocks are the trainer's, until that frees them. */
  void send(long batch, Pipe pipe) {
    ObjectNode reply = Pipe.message("batch").put("batch", batch);
    int[] rows = IntStream.range(0, ids.length).filter(row -> ids[row] != null).toArray();
    ArrayNode idList = reply.putArray("ids");
    ArrayNode extraList = reply.putArray("extras");
    for (int row : rows) {
      idList.add(ids[row]);
      extraList.add(extras[row]);
    }
    ArrayNode rejected = reply.putArray("rejections");
    for (int row = 0; row < rejections.length; row++) {
      Outcome.Rejected rejection = rejections[row];
      if (rejection != null) {
        rejected.add(Rejections.json(rejection).put("row", row));
      }
    }
    ArrayNode lent = reply.putArray("blocks");
    blocks.forEach(block -> lent.addArray().add(block.offset()).add(block.bytes().capacity()));
    ObjectNode tensors = reply.putObject("tensors");
    var payload = new ByteArrayOutputStream();
    columns.forEach(
        (name, column) -> {
          column.describe(rows, tensors.putObject(name), payload);
          if (column.isUniform(rows)) {
            ragged.remove(name);
          } else {
            ragged.add(name);
          }
        });
    pipe.send(reply, payload.toByteArray());
  }

  private Column column(TensorSpec first) {
    Column column = columns.get(first.name());
    if (column != null) {
      return column;
    }
    // The map alone might make two, each with a block.
    synchronized (columns) {
      return columns.computeIfAbsent(
          first.name(), name -> new Column(first, ids.length, !ragged.contains(name), this::take));
    }
  }

  private Block take(int bytes) {
    Block block = memory.take(bytes);
    blocks.add(block);
    return block;
  }
}
