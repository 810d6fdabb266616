package io.augstream.engine;

import io.augstream.codec.ImageSource;
import io.augstream.sample.BadSampleException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One source of a batch with the views to make of it, and what came of that. */
public final class Task {
  private final ImageSource source;
  private final List<Rendering> views;
  private final boolean isFinal;
  private Engine.@Nullable Decoding decoding;
  private @Nullable BadSampleException failure;

  public Task(ImageSource source, List<Rendering> views, boolean isFinal) {
    this.source = source;
    this.views = views;
    this.isFinal = isFinal;
  }

  public ImageSource source() {
    return source;
  }

  public List<Rendering> views() {
    return views;
  }

  /** Whether the views are outputs, and not pictures that a later phase reads. */
  public boolean isFinal() {
    return isFinal;
  }

  public void done(Engine.Decoding how) {
    decoding = how;
  }

  public void fail(BadSampleException reason) {
    failure = reason;
  }

  /**
   * How the source was decoded.
   *
   * @throws BadSampleException if the task failed
   */
  public Engine.Decoding result() {
    if (failure != null) {
      throw failure;
    }
    return Objects.requireNonNull(decoding, "the engine left a task unfinished");
  }
}
