package io.augstream.cli.job;

import java.time.Duration;
import org.apache.flink.util.TimeUtils;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a length of time: seconds, or a whole number and its unit. */
public final class DurationConverter implements ITypeConverter<Duration> {
  @Override
  public Duration convert(String text) {
    try {
      // Flink would take a bare number for milliseconds.
      Duration age =
          text.matches("[0-9]*\\.?[0-9]+s?")
              ? Duration.ofMillis(Math.round(1000 * Double.parseDouble(text.replace("s", ""))))
              : TimeUtils.parseDuration(text);
      if (age.toMillis() > 0) {
        return age;
      }
    } catch (IllegalArgumentException | ArithmeticException unreadable) { // It is refused below.
    }
    throw new TypeConversionException("'" + text + "' is not a time such as 250ms, 1.5s or 2min");
  }
}
