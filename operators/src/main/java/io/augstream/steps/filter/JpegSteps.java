package io.augstream.steps.filter;

import io.augstream.primitive.Filter;
import io.augstream.step.Arguments;
import io.augstream.step.IntRange;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** The steps that save the image as a JPEG of a random quality, and open it again. */
public final class JpegSteps {
  private JpegSteps() {}

  private static Step compress(IntRange qualities) {
    return (draw, canvas) -> List.of(new Filter.Jpeg(qualities.uniform(draw)));
  }

  /** torchvision's {@code JPEG}. */
  public static final class Jpeg extends StepDeclaration {
    private final Parameter<IntRange> quality =
        required("quality", Kinds.intRange(1, 100), "Drawn uniformly; lower is worse.");

    public Jpeg() {
      super("jpeg", "Saves the image as a JPEG and opens it again.");
    }

    @Override
    protected Step configure(Arguments given) {
      return compress(given.get(quality));
    }
  }

  /** Albumentations' {@code ImageCompression}, as JPEG. */
  public static final class ImageCompression extends StepDeclaration {
    private final Parameter<IntRange> quality =
        optional("quality_range", Kinds.intRange(1, 100), List.of(99, 100), "JPEG's quality.");

    public ImageCompression() {
      super("image_compression", "Adds the artefacts of saving as a JPEG.", 0.5);
    }

    @Override
    protected Step configure(Arguments given) {
      return compress(given.get(quality));
    }
  }
}
