package io.augstream.jobs.audit;

import io.augstream.Engines;
import io.augstream.codec.ImageSource;
import io.augstream.engine.Engine;
import io.augstream.engine.Rendering;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.sample.Output;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The fused engine with a defect in every picture but its first. It takes sources of one size, and
 * makes one view, as uint8 HWC.
 */
final class DefectiveEngine implements Engine {
  private final Engine sound = Engines.create("fused");
  private final Defect defect;
  private final Size size;
  private List<Primitive> previousDraw;
  private RgbImage previous;

  DefectiveEngine(Defect defect, Size size) {
    this.defect = defect;
    this.size = size;
  }

  @Override
  public Decoding render(ImageSource source, List<Rendering> views) {
    Rendering view = views.get(0);
    RgbImage made = make(source, view.primitives());
    RgbImage shown =
        previous == null ? made : defect.spoil(made, previous, make(source, previousDraw));
    view.destination().put(0, shown.pixels());
    previous = made;
    previousDraw = view.primitives();
    return Decoding.NONE;
  }

  private RgbImage make(ImageSource source, List<Primitive> primitives) {
    RgbImage picture = RgbImage.black(size);
    sound.render(
        source,
        List.of(
            new Rendering(primitives, List.of(), Output.RGB, ByteBuffer.wrap(picture.pixels()))));
    return picture;
  }

  @Override
  public void close() {
    sound.close();
  }
}
