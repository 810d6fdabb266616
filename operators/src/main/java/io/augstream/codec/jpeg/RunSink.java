package io.augstream.codec.jpeg;

/** Receives the runs of a window: stretches of one row's MCUs that can be decoded on their own. */
public interface RunSink {

  /** Forgets the runs so far. Those that follow lie in these bytes, which hold plain bits. */
  void begin(byte[] scan);

  /**
   * Adds a run. None starts before the last one's end, and none holds a restart marker.
   *
   * @param start its first bit
   * @param end a bit that it does not reach
   * @param predictors each component's DC predictor in 16 bits, the first component's lowest
   * @param row counted from the window's first MCU, as are the columns
   * @param from its first column; those below 0 are only stepped over
   * @param to the column after its last
   * @param joined whether it should stop exactly at {@code end}, with the next run's predictors
   */
  void add(int start, int end, long predictors, int row, int from, int to, boolean joined);
}
