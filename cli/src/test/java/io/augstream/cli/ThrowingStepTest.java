package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.benchmarks.bench.Result;
import io.augstream.cli.console.ExitStatus;
import io.augstream.codec.ImageFiles;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A user's step that throws, under {@code apply}. */
class ThrowingStepTest extends FileCommandFixture {
  /** Throws on pictures that are narrower than it is told. */
  public static final class Brittle extends StepDeclaration {
    private final Parameter<Integer> below = required("below", Kinds.side(), "A width.");

    public Brittle() {
      super("brittle", "Has a bug.");
    }

    @Override
    protected Step configure(Arguments given) {
      return (draw, canvas) -> {
        if (canvas.size().width() < given.get(below)) {
          throw new IllegalStateException("a bug");
        }
        return List.of();
      };
    }
  }

  private Result apply(int below) throws IOException {
    Path in = photos(3);
    Files.write(in.resolve("0/narrow.png"), ImageFiles.png(RgbImage.black(new Size(2, 9))));
    file("step/META-INF/services/" + StepDeclaration.class.getName(), Brittle.class.getName());
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (var withStep = new URLClassLoader(new URL[] {at("step").toUri().toURL()}, usual)) {
      Thread.currentThread().setContextClassLoader(withStep);
      return run("apply", pipeline("steps: [{brittle: {below: " + below + "}}]"), in, at("out"));
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }

  @Test
  void theSampleThatItFailsOnIsRejected() throws IOException {
    Result result = apply(3);

    assertThat(result.status()).isEqualTo(ExitStatus.REJECTIONS);
    assertThat(result.out()).contains("wrote 3 samples");
    assertThat(at("out/rejected.jsonl")).content().contains("narrow.png", "internal", "a bug");
  }

  @Test
  void oneThatFailsOnEveryPictureEndsTheCommand() throws IOException {
    Result result = apply(10_000);

    assertThat(result.status()).isEqualTo(ExitStatus.FAILED);
    assertThat(result.err()).contains("a bug");
  }
}
