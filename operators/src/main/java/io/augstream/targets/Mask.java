package io.augstream.targets;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.sample.Segment;

/** A mask as the history of what was done to it. No pixel is touched until it is drawn. */
sealed interface Mask {
  /** Whether some id needs more than a byte. */
  boolean wide();

  /** The part of the canvas that may hold ids other than 0. */
  Rect support();

  /** A fresh plane of this part of the canvas. */
  MaskPlane draw(Rect area, boolean wide);

  /** The whole mask, not to be changed. */
  default MaskPlane plane() {
    return draw(support(), wide());
  }

  /** A mask whose ids are held, or made when asked for. */
  sealed interface Origin extends Mask {
    @Override
    default MaskPlane draw(Rect area, boolean wide) {
      MaskPlane part = MaskPlane.zeros(area, wide);
      part.paint(plane());
      return part;
    }
  }

  /** A mask file's ids. */
  record Given(MaskPlane plane) implements Origin {
    @Override
    public boolean wide() {
      return plane.wide();
    }

    @Override
    public Rect support() {
      return plane.area();
    }
  }

  /** One object, as 1 on 0. */
  record Outlined(Segment segment, Size canvas) implements Origin {
    @Override
    public boolean wide() {
      return false;
    }

    @Override
    public Rect support() {
      return plane().area();
    }

    @Override
    public MaskPlane plane() {
      return Segments.draw(segment, canvas);
    }
  }

  /** A mask after a geometric primitive. */
  record Moved(Mask before, PointMapping mapping, int fill) implements Mask {
    @Override
    public boolean wide() {
      return MaskPlane.needsWide(fill) || before.wide();
    }

    @Override
    public Rect support() {
      return reach(before.support());
    }

    Rect reach(Rect area) {
      boolean borderIsZero = fill == 0 && mapping.border().mode() == Border.Mode.CONSTANT;
      return borderIsZero ? mapping.reach(area) : mapping.output().bounds();
    }

    @Override
    public MaskPlane draw(Rect area, boolean wide) {
      return new MaskSampler(this).draw(area, wide);
    }

    @Override
    public MaskPlane plane() {
      MaskSampler sampler = new MaskSampler(this);
      return sampler.draw(sampler.support(), wide());
    }
  }

  /** A mask with a rectangle of its canvas painted in one id. */
  record Patched(Mask before, Rect patch, int id) implements Mask {
    private static final Mask ZEROS = new Given(MaskPlane.zeros(Rect.EMPTY, false));

    /** One id all over a canvas. */
    static Mask uniform(Size canvas, int id) {
      return new Patched(ZEROS, canvas.bounds(), id);
    }

    @Override
    public boolean wide() {
      return MaskPlane.needsWide(id) || before.wide();
    }

    @Override
    public Rect support() {
      return id == 0 ? before.support() : before.support().hull(patch);
    }

    @Override
    public MaskPlane draw(Rect area, boolean wide) {
      MaskPlane plane = before.draw(area, wide);
      plane.fill(patch, id);
      return plane;
    }
  }

  /**
   * A mask with another laid over it.
   *
   * @param covered the part of the canvas under the layer, whose corner is at (x, y)
   */
  record Covered(Mask before, Mask layer, int x, int y, Rect covered) implements Mask {
    @Override
    public boolean wide() {
      return before.wide() || layer.wide();
    }

    @Override
    public Rect support() {
      return before.support().hull(covered);
    }

    @Override
    public MaskPlane draw(Rect area, boolean wide) {
      MaskPlane plane = before.draw(area, wide);
      Rect part = area.intersection(covered);
      if (!part.isEmpty()) {
        plane.paint(layer.draw(part.shifted(-x, -y), wide).shifted(x, y));
      }
      return plane;
    }
  }
}
