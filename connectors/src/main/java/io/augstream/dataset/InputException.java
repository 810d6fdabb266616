package io.augstream.dataset;

/** The input, as it was named, can't be used at all: it is missing, empty or malformed. */
public final class InputException extends RuntimeException {

  InputException(String message) {
    super(message);
  }
}
