package io.augstream.engine.opencv;

import io.augstream.codec.PooledMat;
import java.util.ArrayList;
import java.util.List;

/** All the native memory of one engine, so that it is trimmed and freed together. */
final class MatPools implements AutoCloseable {
  private final List<PooledMat> all = new ArrayList<>();

  PooledMat add() {
    PooledMat pool = new PooledMat();
    all.add(pool);
    return pool;
  }

  void trim() {
    all.forEach(PooledMat::trim);
  }

  @Override
  public void close() {
    all.forEach(PooledMat::close);
  }
}
