package io.augstream.steps.flip;

import io.augstream.image.Orientation;
import io.augstream.primitive.Warp;
import io.augstream.step.Arguments;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** The steps that take one of a few symmetries of the square, each as likely. */
public abstract class TurnStep extends StepDeclaration {
  private final List<Orientation> turns;

  TurnStep(String name, String summary, double defaultP, Orientation... turns) {
    super(name, summary, defaultP);
    this.turns = List.of(turns);
  }

  @Override
  protected final Step configure(Arguments given) {
    return (draw, canvas) -> {
      Orientation turn = turns.get(draw.nextInt(turns.size()));
      return turn == Orientation.UPRIGHT ? List.of() : List.of(Warp.turn(turn, canvas.size()));
    };
  }

  /** Albumentations' {@code D4}. */
  public static final class D4 extends TurnStep {
    public D4() {
      super(
          "d4",
          "Takes one of the eight turns and mirrorings of a square.",
          1,
          Orientation.values());
    }
  }

  /** Albumentations' {@code RandomRotate90}. */
  public static final class RandomRotate90 extends TurnStep {
    public RandomRotate90() {
      super(
          "random_rotate90",
          "Turns by 0, 1, 2 or 3 right angles.",
          1,
          Orientation.UPRIGHT,
          Orientation.TURN_LEFT,
          Orientation.UPSIDE_DOWN,
          Orientation.TURN_RIGHT);
    }
  }

  /** Albumentations' {@code Transpose}. */
  public static final class Transpose extends TurnStep {
    public Transpose() {
      super("transpose", "Swaps rows and columns.", 0.5, Orientation.TRANSPOSED);
    }
  }
}
