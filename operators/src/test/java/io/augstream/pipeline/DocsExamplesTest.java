package io.augstream.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.codec.ImageFiles;
import io.augstream.image.Size;
import io.augstream.step.Parameter;
import io.augstream.step.StepDeclaration;
import io.augstream.steps.Pictures;
import io.augstream.steps.Trial;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs the manual's examples as they are printed. */
class DocsExamplesTest {
  @TempDir Path folder;

  @Test
  void aUsersOwnStepRunsOnEveryEngine() throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(
        services.resolve(StepDeclaration.class.getName()), blocks("adding-a-step", "text").get(0));
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader jar = compile("WhiteBalance", blocks("adding-a-step", "java").get(0))) {
      Thread.currentThread().setContextClassLoader(jar);
      assertThat(Trial.of(blocks("adding-a-step", "yaml").get(0)).pipeline().resolved())
          .contains("{\"white_balance\":{\"warmth\":[0.1,0.2],\"p\":0.9}}");
      Trial.of("white_balance", "warmth: [0.2, 0.2]")
          .assertMakes(Pictures.row(100, 100, 100), 0, 120, 100, 80);
      assertThatThrownBy(() -> Trial.of("white_balance", "warmth: 2"))
          .hasMessageContaining("test:1: 'warmth'");
      assertThat(StepReference.list()).contains("Warms or cools the colours.");
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  @Test
  void theLibraryExampleTakesFiveLines() throws IOException, ReflectiveOperationException {
    String[] parts = blocks("library", "java").get(0).split("\n\n", 2);
    assertThat(parts[1].lines()).hasSize(5);
    Path cat =
        Files.write(
            folder.resolve("cat.jpg"), ImageFiles.jpeg(Pictures.scene(new Size(320, 240), 0), 90));
    String source =
        parts[0]
            + "public class Example { public static void run(String cat, java.io.PrintStream out) throws Exception {"
            + parts[1].replace("\"cat.jpg\"", "cat").replace("System.out", "out")
            + "}}";
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (URLClassLoader jar = compile("Example", source)) {
      jar.loadClass("Example")
          .getMethod("run", String.class, PrintStream.class)
          .invoke(null, cat.toString(), new PrintStream(printed, true, StandardCharsets.UTF_8));
    }
    assertThat(page("library"))
        .contains("That prints `" + printed.toString(StandardCharsets.UTF_8).strip() + "`");
  }

  @Test
  void thePipelinePagesFilesAreValidAndItNamesEveryKeyAndPreset() throws IOException {
    assertThat(blocks("pipeline", "yaml"))
        .hasSizeGreaterThan(2)
        .allSatisfy(text -> assertThat(Pipelines.parse("page", text).steps()).isNotEmpty());
    Stream<String> keys =
        Stream.of(new TargetsSection(), new FileSection.OutputSection())
            .flatMap(section -> section.parameters().stream())
            .map(Parameter::name);
    assertThat(page("pipeline"))
        .contains(
            Stream.concat(keys, Pipelines.presets().stream())
                .map(name -> "`" + name + "`")
                .toList());
  }

  @Test
  void theTorchvisionPagesFileIsValid() throws IOException {
    assertThat(Pipelines.parse("page", blocks("torchvision", "yaml").get(0)).steps()).hasSize(4);
  }

  private URLClassLoader compile(String name, String source) throws IOException {
    Path file = Files.writeString(folder.resolve(name + ".java"), source);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                errors,
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                folder.toString(),
                file.toString());
    assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    return new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
  }

  private static String page(String name) throws IOException {
    return Files.readString(Path.of("../docs", name + ".md")).replace("\r\n", "\n");
  }

  private static List<String> blocks(String page, String language) throws IOException {
    return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
        .matcher(page(page))
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
