package io.augstream.pipeline;

import io.augstream.step.Parameter;
import io.augstream.step.StepCatalog;
import io.augstream.step.StepDeclaration;
import io.augstream.step.Value;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** The reference of the steps on the class path, written from their declarations. */
public final class StepReference {
  private static final int WIDTH = 100;

  private StepReference() {}

  /** Each step's name and summary, for a terminal. */
  public static String list() {
    Map<String, StepDeclaration> catalog = StepCatalog.load();
    int column = 2 + catalog.keySet().stream().mapToInt(String::length).max().orElse(0);
    StringBuilder text = new StringBuilder();
    catalog.forEach((name, step) -> text.append(row(name, column, step.summary())));
    return text.toString();
  }

  /** Every step with its parameters, for a terminal. */
  public static String text() {
    return StepCatalog.load().values().stream()
        .map(StepReference::text)
        .collect(Collectors.joining("\n"));
  }

  /**
   * One step with its parameters, for a terminal.
   *
   * @throws PipelineException if there is no such step; it names the nearest
   */
  public static String text(String name) {
    Map<String, StepDeclaration> catalog = StepCatalog.load();
    StepDeclaration step = catalog.get(name);
    if (step == null) {
      throw new PipelineException(Spelling.unknownStep(name, catalog.keySet()));
    }
    return text(step);
  }

  /** The whole reference, as the page {@code docs/steps.md}. */
  public static String markdown() {
    Map<String, StepDeclaration> catalog = StepCatalog.load();
    StringBuilder page = new StringBuilder("# Steps\n\n");
    page.append("Generated from the steps' declarations; `augstream steps NAME` prints one.\n")
        .append("[The pipeline file](pipeline.md) says how steps are written and combined.\n\n")
        .append(
            catalog.keySet().stream()
                .map(name -> "[" + name + "](#" + name + ")")
                .collect(Collectors.joining(",\n", "", "\n")));
    for (StepDeclaration step : catalog.values()) {
      page.append("\n## " + step.name() + "\n\n" + step.summary() + "\n\n")
          .append("| parameter | default | takes | meaning |\n|---|---|---|---|\n");
      for (Parameter<?> parameter : step.parameters()) {
        page.append(
            Stream.of(
                    "`" + parameter.name() + "`",
                    parameter.required() ? "required" : "`" + byDefault(parameter) + "`",
                    parameter.kind().description(),
                    parameter.doc())
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n")));
      }
    }
    return page.toString();
  }

  private static String text(StepDeclaration step) {
    StringBuilder text = new StringBuilder(step.name() + "\n" + row("", 2, step.summary()));
    int column = 4 + step.parameters().stream().mapToInt(p -> p.name().length()).max().orElse(0);
    for (Parameter<?> parameter : step.parameters()) {
      String status = parameter.required() ? "Required" : "Default: " + byDefault(parameter);
      String takes = parameter.kind().description();
      String body = "%s Takes %s. %s.".formatted(parameter.doc(), takes, status);
      text.append(row("  " + parameter.name(), column, body));
    }
    return text.toString();
  }

  private static String row(String head, int column, String body) {
    return head
        + " ".repeat(column - head.length())
        + WordUtils.wrap(body.replace("`", ""), WIDTH - column, "\n" + " ".repeat(column), false)
        + "\n";
  }

  private static String byDefault(Parameter<?> parameter) {
    return Value.of(parameter.byDefault(), 0).toString();
  }
}
