package io.augstream.steps.flip;

import io.augstream.image.Orientation;
import io.augstream.primitive.Warp;
import io.augstream.step.Arguments;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** The steps that mirror an image half of the time. */
public abstract class FlipStep extends StepDeclaration {
  private final Orientation flip;

  FlipStep(String name, String summary, Orientation flip) {
    super(name, summary, 0.5);
    this.flip = flip;
  }

  @Override
  protected final Step configure(Arguments given) {
    return (draw, canvas) -> List.of(Warp.turn(flip, canvas.size()));
  }

  /** torchvision's {@code RandomHorizontalFlip}. */
  public static final class RandomHorizontalFlip extends FlipStep {
    public RandomHorizontalFlip() {
      super("random_horizontal_flip", "Mirrors left and right.", Orientation.MIRRORED);
    }
  }

  /** torchvision's {@code RandomVerticalFlip}. */
  public static final class RandomVerticalFlip extends FlipStep {
    public RandomVerticalFlip() {
      super("random_vertical_flip", "Mirrors top and bottom.", Orientation.FLIPPED);
    }
  }
}
