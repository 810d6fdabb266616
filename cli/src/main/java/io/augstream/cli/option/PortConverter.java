package io.augstream.cli.option;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a TCP port, where 0 stands for any free one. */
public final class PortConverter implements ITypeConverter<Integer> {
  @Override
  public Integer convert(String text) {
    if (!text.matches("[0-9]{1,5}") || Integer.parseInt(text) > 0xFFFF) {
      throw new TypeConversionException("'" + text + "' is not a port from 0 to 65535");
    }
    return Integer.valueOf(text);
  }
}
