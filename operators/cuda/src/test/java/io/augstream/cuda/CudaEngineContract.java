package io.augstream.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.Engines;
import io.augstream.codec.ImageFiles;
import io.augstream.codec.ImageHeaders;
import io.augstream.codec.ImageSource;
import io.augstream.codec.Photos;
import io.augstream.engine.Engine;
import io.augstream.engine.Geometries;
import io.augstream.engine.PlannedEngineContract;
import io.augstream.engine.Rendering;
import io.augstream.engine.Task;
import io.augstream.engine.Views;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Matrix;
import io.augstream.image.Orientation;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import io.augstream.sample.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The cuda engine also gives the fused engine's very bytes, whatever else is in the batch. */
abstract class CudaEngineContract extends PlannedEngineContract {
  private static ImageSource jpeg(RgbImage photo) {
    Bytes file = Bytes.of(ImageFiles.jpeg(photo, 90));
    return new ImageSource(new EncodedImage(file, null), ImageHeaders.read(file, Limits.DEFAULT));
  }

  private void assertSameAsFused(List<Task> batch) {
    engine.render(batch);
    try (Engine fused = Engines.create("fused")) {
      for (Task task : batch) {
        Size size = task.source().header().stored();
        List<Rendering> expected =
            task.views().stream().map(v -> Views.of(size, v.primitives(), v.output())).toList();
        assertThat(task.result().route()).isEqualTo(fused.render(task.source(), expected).route());
        for (int view = 0; view < expected.size(); view++) {
          assertThat(task.views().get(view).destination())
              .as("%s on %s", expected.get(view), size)
              .isEqualTo(expected.get(view).destination());
        }
      }
    }
  }

  @Test
  void randomChainsGiveTheFusedEnginesBytes() {
    Random random = new Random(9);
    List<Task> batch = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      RgbImage photo = Photos.of(random.nextInt(1, 150), random.nextInt(1, 150), i);
      List<Rendering> views =
          Stream.generate(() -> Views.any(random, photo.size())).limit(1 + i % 3).toList();
      batch.add(new Task(i % 2 == 0 ? jpeg(photo) : ImageSource.of(photo), views, true));
    }
    assertSameAsFused(batch);
  }

  /** These are decoded at a reduced scale, where a resize's last pixel may be part filled. */
  @Test
  void shrunkenJpegsGiveTheFusedEnginesBytes() {
    Random random = new Random(10);
    List<Task> batch = new ArrayList<>();
    for (int i = 0; i < 24; i++) {
      RgbImage photo = Photos.of(random.nextInt(150, 300), random.nextInt(150, 300), i);
      Size size = photo.size();
      Primitive opening =
          switch (i % 3) {
            case 0 -> Warp.crop(Rect.between(i, 2 * i, size.width(), size.height()));
            case 1 -> Warp.turn(Geometries.oneOf(random, Orientation.values()), size);
            default -> new Warp(Matrix.rotation(i), size, Sampling.BILINEAR, Border.BLACK);
          };
      Resize resize =
          new Resize(
              new Size(random.nextInt(3, 24), random.nextInt(3, 24)),
              i % 2 == 0 ? Sampling.BILINEAR : Sampling.BICUBIC);
      Rendering view = Views.of(size, List.of(opening, resize), Views.output(random));
      batch.add(new Task(jpeg(photo), List.of(view), true));
    }
    assertSameAsFused(batch);
  }
}
