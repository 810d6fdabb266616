package io.augstream.jobs.status;

import java.io.Serializable;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.collections4.map.AbstractReferenceMap.ReferenceStrength;
import org.apache.commons.collections4.map.ReferenceMap;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that all copies of this share within one process. Flink runs deserialized copies of a
 * function, which find their way back to the original's value. In another process they get a new
 * one.
 */
public final class ProcessLocal<T> implements Serializable {
  private static final long serialVersionUID = 1;

  /** A value is forgotten with the last copy that holds it. */
  private static final Map<UUID, Object> VALUES =
      new ReferenceMap<>(ReferenceStrength.HARD, ReferenceStrength.WEAK);

  private final UUID id = UUID.randomUUID();
  private final SerializableSupplier<T> initial;
  private transient volatile @Nullable T value;

  public ProcessLocal(SerializableSupplier<T> initial) {
    this.initial = initial;
    get();
  }

  @SuppressWarnings("unchecked") // An id has only its own supplier's value.
  public T get() {
    T known = value;
    if (known == null) {
      synchronized (VALUES) {
        known = (T) VALUES.computeIfAbsent(id, absent -> initial.get());
      }
      value = known;
    }
    return known;
  }
}
