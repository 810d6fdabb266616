package io.augstream.cli.option;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option that counts something, and so is 1 or more. */
public final class PositiveConverter implements ITypeConverter<Integer> {
  @Override
  public Integer convert(String text) {
    if (!text.matches("0*[1-9][0-9]{0,8}")) {
      throw new TypeConversionException("'" + text + "' is not a whole number of 1 or more");
    }
    return Integer.valueOf(text);
  }
}
