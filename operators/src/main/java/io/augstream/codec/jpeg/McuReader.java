package io.augstream.codec.jpeg;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** A place in a JPEG's scan, which moves on an MCU at a time, or jumps by a seek index. */
final class McuReader {
  private final Scan scan = new Scan();
  private final HuffmanTable[] dcTables = {
    new HuffmanTable(), new HuffmanTable(), new HuffmanTable()
  };
  private final PairTable[] acTables = {new PairTable(), new PairTable(), new PairTable()};

  /** The reader of each component, and of each block of an MCU. */
  private BlockReader[] components = new BlockReader[0];

  private BlockReader[] blocks = new BlockReader[0];
  private int intervalLength;
  private int mcu;
  private int position;

  /** The first MCU after this restart interval, and the bit after it. */
  private int intervalMcus;

  private int intervalEnd;

  /** Stands at the first MCU of this file. */
  void open(BaselineJpeg jpeg) {
    scan.load(jpeg);
    List<Component> given = jpeg.components;
    components = new BlockReader[given.size()];
    blocks = new BlockReader[jpeg.blocksPerMcu()];
    int block = 0;
    for (int i = 0; i < components.length; i++) {
      Component component = given.get(i);
      int shared = i == 2 && component.ac().equals(given.get(1).ac()) ? 1 : i; // spares the cache
      dcTables[i].define(component.dc());
      acTables[shared].define(component.ac());
      components[i] = new BlockReader(dcTables[i], acTables[shared]);
      Arrays.fill(blocks, block, block + component.across() * component.down(), components[i]);
      block += component.across() * component.down();
    }
    intervalLength = jpeg.restartInterval == 0 ? jpeg.columns * jpeg.rows : jpeg.restartInterval;
    mcu = 0;
    intervalMcus = 0;
  }

  int scanBytes() {
    return scan.bits() / 8;
  }

  /** The memory that the longest file so far has left behind. */
  long heldBytes() {
    return scan.bytes.length;
  }

  /** Steps over MCUs until this one is next. */
  void skipTo(int target) {
    byte[] bytes = scan.bytes;
    while (mcu < target) {
      restartIfDue();
      int at = position;
      for (BlockReader block : blocks) {
        at = block.skip(bytes, at);
      }
      finishMcu(at);
    }
  }

  /** Decodes the next MCU; its block b goes to {@code slots[firstSlot + b]}. */
  void decode(short[] coefficients, int[] slots, int firstSlot) {
    restartIfDue();
    int at = position;
    for (int block = 0; block < blocks.length; block++) {
      at = blocks[block].decode(scan.bytes, at, coefficients, slots[firstSlot + block]);
    }
    finishMcu(at);
  }

  /** Writes what {@link #resume} needs to come back here. */
  void save(ByteBuffer entry) {
    restartIfDue();
    entry.putInt(position);
    for (BlockReader component : components) {
      entry.putShort((short) component.predictor);
    }
  }

  void resume(int target, ByteBuffer entry) {
    mcu = target;
    enterInterval();
    int start = position;
    position = entry.getInt();
    if (position < start || position > intervalEnd) {
      throw Scan.cutShort();
    }
    for (BlockReader component : components) {
      component.predictor = entry.getShort();
    }
  }

  private void restartIfDue() {
    if (mcu == intervalMcus) {
      enterInterval();
    }
  }

  private void enterInterval() {
    int interval = mcu / intervalLength;
    position = scan.start(interval);
    intervalEnd = scan.end(interval);
    intervalMcus = (interval + 1) * intervalLength;
    for (BlockReader component : components) {
      component.predictor = 0;
    }
  }

  private void finishMcu(int end) {
    if (end > intervalEnd) {
      throw Scan.cutShort();
    }
    position = end;
    mcu++;
  }
}
