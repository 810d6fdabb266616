package io.augstream.engine.fused;

import io.augstream.codec.ImageSource;
import io.augstream.decoder.Decoder;
import io.augstream.decoder.Decoders;
import io.augstream.decoder.PlannedImage;
import io.augstream.decoder.RgbRows;
import io.augstream.engine.Engine;
import io.augstream.engine.Rendering;
import io.augstream.engine.opencv.OpenCvFilters;
import io.augstream.image.EncodedImage;
import io.augstream.plan.Plan;
import java.util.List;

/** Plans each view, decodes the window that the plans read, and runs them on vector kernels. */
public final class FusedEngine implements Engine {
  private final Scratch scratch = new Scratch();
  private final Decoders decoders = new Decoders();
  private final OpenCvFilters filters = new OpenCvFilters();

  @Override
  public Decoding render(ImageSource source, List<Rendering> views) {
    PlannedImage planned = decoders.plan(source, Rendering.primitivesOf(views));
    try {
      boolean encoded = source.picture() instanceof EncodedImage;
      long start = encoded ? System.nanoTime() : 0;
      Decoder.Window decoded = planned.decode();
      Decoding decoding = new Decoding(decoded.route(), encoded ? System.nanoTime() - start : 0);
      for (int view = 0; view < views.size(); view++) {
        render(decoded.rows(), planned.plans().get(view), views.get(view));
      }
      return decoding;
    } finally {
      decoders.trim();
    }
  }

  private void render(Decoder.Rows rows, Plan plan, Rendering view) {
    if (rows instanceof RgbRows rgb && RgbCopy.write(rgb, plan, view)) {
      return;
    }
    try {
      Stage source = new SourceStage(rows, plan.window(), scratch);
      Stage last = StageBuilder.chain(source, plan, filters, view.partners());
      StripWriter.write(last, view.output(), view.destination());
    } finally {
      scratch.reset();
    }
  }

  @Override
  public void close() {
    decoders.close();
    filters.close();
  }
}
