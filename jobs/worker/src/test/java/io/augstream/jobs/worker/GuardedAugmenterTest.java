package io.augstream.jobs.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.Engines;
import io.augstream.codec.ImageFiles;
import io.augstream.codec.ImageSource;
import io.augstream.codec.Photos;
import io.augstream.engine.Engine;
import io.augstream.engine.GpuException;
import io.augstream.engine.Rendering;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Annotations;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.OutputMemory;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class GuardedAugmenterTest {
  private static final String PLAIN = "steps: [random_resized_crop: {size: 16}]";
  private static final String MIXING =
      "steps: [random_resized_crop: {size: 16}, mix_up: {alpha: 1}]";
  private static final Size ODD = new Size(33, 33);
  private static final List<Sample> RECORD =
      List.of(sample("a", new Size(40, 30)), sample("odd", ODD), sample("c", new Size(30, 40)));

  private final RuntimeException bug = new ArrayIndexOutOfBoundsException(7);
  private final AtomicInteger openEngines = new AtomicInteger();

  @Test
  void sampleThatBreaksTheEngineIsRejectedAlone() {
    List<Outcome> sound = outcomes(PLAIN, source -> false, bug);
    List<Outcome> found = outcomes(PLAIN, GuardedAugmenterTest::isOdd, bug);

    assertThat(found).extracting(Outcome::id).containsExactly("a", "odd", "c");
    assertThat(found.get(1))
        .isEqualTo(
            new Outcome.Rejected(
                "odd", Fault.INTERNAL, "the pipeline failed on this sample: " + bug));
    assertThat(image(found.get(0))).isEqualTo(image(sound.get(0)));
    assertThat(image(found.get(2))).isEqualTo(image(sound.get(2)));
    assertThat(openEngines).hasValue(0);
  }

  @Test
  void samplesThatMixAreRejectedTogether() {
    assertThat(outcomes(MIXING, GuardedAugmenterTest::isOdd, bug))
        .hasSize(3)
        .allMatch(Outcome.Rejected.class::isInstance);
  }

  @Test
  void failureThatDoesNotComeAgainCostsNoSampleWhereverItFalls() {
    for (String steps : List.of(PLAIN, MIXING)) {
      var calls = new AtomicInteger();
      List<Outcome> sound = outcomes(steps, source -> calls.incrementAndGet() < 0, bug);
      for (int failing = 1; failing <= calls.get(); failing++) {
        var left = new AtomicInteger(failing);
        assertThat(outcomes(steps, source -> left.decrementAndGet() == 0, bug))
            .extracting(GuardedAugmenterTest::image)
            .containsExactlyElementsOf(sound.stream().map(GuardedAugmenterTest::image).toList());
      }
    }
  }

  @Test
  void engineThatFailsOnEverythingFailsTheWorker() {
    assertThatThrownBy(() -> outcomes(PLAIN, source -> true, bug)).isSameAs(bug);
  }

  @Test
  void gpuIsNeverASamplesFault() throws ReflectiveOperationException {
    var constructor = GpuException.class.getDeclaredConstructor(String.class, boolean.class);
    constructor.setAccessible(true);
    GpuException lost = constructor.newInstance("the card is gone", false);

    assertThatThrownBy(() -> outcomes(PLAIN, GuardedAugmenterTest::isOdd, lost)).isSameAs(lost);
  }

  @Test
  void sinkIsNeverASamplesFault() {
    var calls = new AtomicInteger();
    Consumer<Outcome> sink =
        outcome -> {
          calls.incrementAndGet();
          throw bug;
        };

    assertThatThrownBy(() -> run(PLAIN, source -> false, bug, sink)).isSameAs(bug);
    assertThat(calls).hasValue(1);
  }

  private List<Outcome> outcomes(
      String steps, Predicate<ImageSource> fails, RuntimeException failure) {
    List<Outcome> outcomes = new ArrayList<>();
    run(
        steps,
        fails,
        failure,
        outcome -> outcomes.add(outcome instanceof Outcome.Augmented made ? made.copy() : outcome));
    return outcomes;
  }

  private void run(
      String steps,
      Predicate<ImageSource> fails,
      RuntimeException failure,
      Consumer<Outcome> sink) {
    Pipeline pipeline = Pipelines.parse("guarded", steps);
    try (var guarded =
        new GuardedAugmenter(pipeline, () -> faulty(fails, failure), Limits.DEFAULT)) {
      guarded.process(
          new Request(RECORD, 1, 2), OutputMemory.FRESH, (outcome, index) -> sink.accept(outcome));
    }
  }

  private Engine faulty(Predicate<ImageSource> fails, RuntimeException failure) {
    Engine sound = Engines.create("fused");
    openEngines.incrementAndGet();
    return new Engine() {
      @Override
      public Decoding render(ImageSource source, List<Rendering> views) {
        if (fails.test(source)) {
          throw failure;
        }
        return sound.render(source, views);
      }

      @Override
      public void close() {
        sound.close();
        openEngines.decrementAndGet();
      }
    };
  }

  private static boolean isOdd(ImageSource source) {
    return source.header().upright().equals(ODD);
  }

  private static String image(Outcome outcome) {
    return Arrays.toString(((Outcome.Augmented) outcome).tensor("image").data().array());
  }

  private static Sample sample(String id, Size size) {
    return Sample.of(id, EncodedImage.of(ImageFiles.jpeg(Photos.of(size, 3, 120), 90)))
        .with(Annotations.ofLabel(1));
  }
}
