package io.augstream.steps.flip;

import io.augstream.image.Orientation;
import io.augstream.primitive.Warp;
import io.augstream.step.Arguments;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** A step that takes one of a few symmetries of the square, each as likely. */
abstract class TurnStep extends StepDeclaration {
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
}
