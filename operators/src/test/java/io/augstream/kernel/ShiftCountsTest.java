package io.augstream.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * JDK 17 may miscompile a vector shift by a field, as the package's comment explains. Whether it
 * does depends on the JIT's timing, so the source is checked.
 */
class ShiftCountsTest {
  private static final Pattern COUNT =
      Pattern.compile("lanewise\\(\\s*(?:LSHL|LSHR|ASHR),\\s*(?:this\\.)?(\\w+)");

  @Test
  void noKernelShiftsByAField() throws IOException, ClassNotFoundException {
    List<String> counts = new ArrayList<>();
    List<String> fields = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/main/java/io/augstream/kernel"))) {
      for (Path file : files.filter(each -> !each.endsWith("package-info.java")).toList()) {
        String name = file.getFileName().toString().replace(".java", "");
        COUNT
            .matcher(Files.readString(file))
            .results()
            .forEach(m -> counts.add(name + "." + m.group(1)));
        for (Field field : Class.forName("io.augstream.kernel." + name).getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers())) {
            fields.add(name + "." + field.getName());
          }
        }
      }
    }
    assertThat(counts).isNotEmpty().doesNotContainAnyElementsOf(fields);
  }
}
