package io.augstream.jobs.loader;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.augstream.jobs.loader.SharedMemory.Block;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.DType;
import io.augstream.sample.Fault;
import io.augstream.sample.TensorSpec;
import io.augstream.tensor.TensorDocument;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tensors of one name in a batch. Those with the first one's form lie in one block, row after
 * row, which is then the stacked tensor. Threads may share it.
 */
final class Column {
  /** Less than this goes through the pipe. */
  private static final int LEAST_SHARED_BYTES = 1 << 16;

  /** The offset of what goes through the pipe. */
  private static final long IN_PIPE = -1;

  private record Cell(DType type, List<Integer> shape, ByteBuffer bytes, long offset) {
    boolean isLike(DType otherType, List<Integer> otherShape) {
      return type == otherType && shape.equals(otherShape);
    }
  }

  private final IntFunction<Block> blocks;
  private final @Nullable Cell[] cells;

  /** All rows as one cell, whose shape is that of a row. */
  private final @Nullable Cell stack;

  /** {@code uniform} is whether the tensors are likely to have one form. */
  Column(TensorSpec first, int rows, boolean uniform, IntFunction<Block> blocks) {
    this.blocks = blocks;
    cells = new Cell[rows];
    long bytes = first.bytes() * rows;
    stack = uniform && bytes <= SharedMemory.MOST_BYTES ? room(first, (int) bytes) : null;
  }

  /** Where this row's tensor is to be written. */
  ByteBuffer place(TensorSpec tensor, int row) {
    int bytes = Math.toIntExact(tensor.bytes());
    Cell cell =
        stack != null && stack.isLike(tensor.type(), tensor.shape())
            ? rowOf(stack, row, bytes)
            : room(tensor, bytes);
    cells[row] = cell;
    return cell.bytes;
  }

  /** Whether these rows all have a tensor, and of one form. */
  boolean isUniform(int[] rows) {
    Cell first = rows.length == 0 ? null : cells[rows[0]];
    for (int row : rows) {
      Cell cell = cells[row];
      if (first == null || cell == null || !cell.isLike(first.type, first.shape)) {
        return false;
      }
    }
    return first != null;
  }

  /** Says where these rows' tensors are, and adds the small ones to the payload. */
  void describe(int[] rows, ObjectNode into, ByteArrayOutputStream payload) {
    Cell first = isUniform(rows) ? cells[rows[0]] : null;
    if (stack == null || first == null || !stack.isLike(first.type, first.shape)) {
      ArrayNode list = into.putArray("rows");
      for (int row : rows) {
        Cell cell = cells[row];
        if (cell == null) {
          list.addNull();
        } else {
          describe(cell, list.addArray(), payload);
        }
      }
      return;
    }
    int bytes = first.bytes.capacity();
    for (int i = 0; i < rows.length; i++) {
      if (rows[i] != i) { // closes the gap that a rejection left
        stack.bytes.put(i * bytes, stack.bytes, rows[i] * bytes, bytes);
      }
    }
    List<Integer> shape = Stream.concat(Stream.of(rows.length), stack.shape.stream()).toList();
    Cell all = new Cell(stack.type, shape, stack.bytes.slice(0, rows.length * bytes), stack.offset);
    describe(all, into.putArray("stacked"), payload);
  }

  private static void describe(Cell cell, ArrayNode into, ByteArrayOutputStream payload) {
    into.add(TensorDocument.code(cell.type));
    cell.shape.forEach(into.addArray()::add);
    into.add(cell.offset != IN_PIPE).add(cell.offset != IN_PIPE ? cell.offset : payload.size());
    if (cell.offset == IN_PIPE) {
      byte[] copy = new byte[cell.bytes.capacity()];
      cell.bytes.get(0, copy);
      payload.writeBytes(copy);
    }
  }

  private Cell room(TensorSpec form, int bytes) {
    if (bytes < LEAST_SHARED_BYTES) {
      return new Cell(form.type(), form.shape(), ByteBuffer.allocate(bytes), IN_PIPE);
    }
    if (bytes > SharedMemory.MOST_BYTES) {
      throw new BadSampleException(Fault.TOO_LARGE, "its " + form.name() + " takes over 1 GiB");
    }
    Block block = blocks.apply(bytes);
    return new Cell(form.type(), form.shape(), block.bytes().slice(0, bytes), block.offset());
  }

  private static Cell rowOf(Cell stack, int row, int bytes) {
    long offset = stack.offset == IN_PIPE ? IN_PIPE : stack.offset + (long) row * bytes;
    return new Cell(stack.type, stack.shape, stack.bytes.slice(row * bytes, bytes), offset);
  }
}
