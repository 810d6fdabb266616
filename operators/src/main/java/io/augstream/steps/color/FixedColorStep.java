package io.augstream.steps.color;

import io.augstream.primitive.Primitive;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** The color steps that draw nothing but whether they run. */
public abstract class FixedColorStep extends StepDeclaration {
  private final Primitive change;

  FixedColorStep(String name, String summary, double defaultP, Primitive change) {
    super(name, summary, defaultP);
    this.change = change;
  }

  @Override
  protected final Step configure(Arguments given) {
    return Step.fixed(List.of(change));
  }

  /** torchvision's {@code RandomAutocontrast}. */
  public static final class RandomAutocontrast extends FixedColorStep {
    public RandomAutocontrast() {
      super(
          "random_autocontrast",
          "Stretches each channel to run from 0 to 255.",
          0.5,
          Colors.AUTOCONTRAST);
    }
  }

  /** torchvision's {@code RandomEqualize}. */
  public static final class RandomEqualize extends FixedColorStep {
    public RandomEqualize() {
      super("random_equalize", "Flattens each channel's histogram.", 0.5, Colors.EQUALIZE);
    }
  }

  /** torchvision's {@code RandomGrayscale}. */
  public static final class RandomGrayscale extends FixedColorStep {
    public RandomGrayscale() {
      super(
          "random_grayscale", "May make the image grey, in all three channels.", 0.1, Colors.GRAY);
    }
  }

  /** torchvision's {@code RandomInvert}. */
  public static final class RandomInvert extends FixedColorStep {
    public RandomInvert() {
      super("random_invert", "Takes each level from 255.", 0.5, Colors.INVERT);
    }
  }

  /** torchvision's {@code Grayscale}. */
  public static final class Grayscale extends FixedColorStep {
    public Grayscale() {
      super("grayscale", "Makes the image grey, in all three channels.", 1, Colors.GRAY);
      optional(
          "num_output_channels",
          Kinds.integer(3, 3).described("3, since every output has three channels"),
          3,
          "torchvision's default is 1; take any one channel of the result for that.");
    }
  }
}
