package io.augstream.step;

import io.augstream.sample.Output;

/** The checked values that a file gives for one declaration's parameters. */
public interface Arguments {
  <T> T get(Parameter<T> parameter);

  /** The pipeline's output section, for values in normalized units. */
  Output output();
}
