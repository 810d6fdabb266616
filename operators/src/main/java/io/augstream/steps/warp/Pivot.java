package io.augstream.steps.warp;

import io.augstream.image.Matrix;
import io.augstream.image.Size;
import io.augstream.step.Kind;
import io.augstream.step.Kinds;

/** The point that a turn leaves in place. */
@FunctionalInterface
interface Pivot {
  Pivot MIDDLE = Warper::aboutMiddle;

  Kind<Pivot> KIND =
      Kinds.listOf(Kinds.number(-Kinds.NO_LIMIT, Kinds.NO_LIMIT), 2, 2)
          .<Pivot>map(point -> (size, map) -> Warper.about(point.get(0), point.get(1), map))
          .described("[x, y], in pixels from the top left corner")
          .orNull(MIDDLE);

  /** A map about the origin, moved to act about this point. */
  Matrix about(Size size, Matrix map);
}
