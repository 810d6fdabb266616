package io.augstream.importer;

import static io.augstream.importer.SavedFiles.body;
import static io.augstream.importer.SavedFiles.compose;
import static io.augstream.importer.SavedFiles.container;
import static io.augstream.importer.SavedFiles.transform;
import static io.augstream.steps.Distributions.assertShare;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Size;
import io.augstream.primitive.Blur;
import io.augstream.primitive.Resize;
import io.augstream.steps.NumberedSteps;
import io.augstream.steps.Trial;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Nested containers run their children as often as Albumentations 2.0.8 does. */
class ChancesTest {
  private static final Size ANY = new Size(8, 8);

  /** A transform that names itself by its quality. */
  private static String step(int name, double p) {
    return transform("ImageCompression", "quality_range: [%s, %s], p: %s".formatted(name, name, p));
  }

  private static List<String> runs(String saved) {
    return NumberedSteps.runs(Trial.of(body(saved)));
  }

  @Test
  void theChildrenOfOneOfAreWeighted() {
    List<String> runs =
        runs(compose("p: 0.9", container("OneOf", "p: 0.2", step(1, 0.9), step(2, 0.6))));
    assertThat(runs).containsOnly("", "1", "2");
    assertShare(runs, "1"::equals, 0.108);
    assertShare(runs, "2"::equals, 0.072);
  }

  @Test
  void aResizeWithNoChanceAlwaysRuns() {
    assertThat(
            Trial.of(body(compose("", transform("Resize", "height: 3, width: 4"))))
                .drawn(Resize.class, ANY))
        .hasSize(Trial.DRAWS);
  }

  @Test
  void aChosenSequenceRunsButItsChildrenTossTheirCoins() {
    List<String> runs =
        runs(
            compose(
                "",
                container(
                    "OneOf",
                    "p: 1",
                    container("Sequential", "", step(1, 1), step(2, 0.5)),
                    container("OneOf", "p: 0.25", step(3, 0.1)),
                    container("Compose", "p: 0.25", step(4, 1)))));
    assertThat(runs).containsOnly("1", "12", "3", "4");
    assertShare(runs, "12"::equals, 0.25);
    assertShare(runs, "3"::equals, 0.25);
  }

  @Test
  void aChosenSomeOfStillTossesItsOwnCoin() {
    List<String> runs =
        runs(
            compose(
                "",
                container(
                    "OneOf",
                    "p: 1",
                    container("SomeOf", "p: 0.5, n: 1", step(1, 1)),
                    step(2, 0.5))));
    assertShare(runs, "1"::equals, 0.25);
    assertShare(runs, String::isEmpty, 0.25);
  }

  @Test
  void oneOrOtherAlwaysRunsOne() {
    List<String> runs =
        runs(compose("", container("OneOrOther", "p: 0.2", step(1, 0.5), step(2, 0))));
    assertThat(runs).containsOnly("1", "2");
    assertShare(runs, "1"::equals, 0.2);
  }

  @Test
  void onlyRandomOrderShuffles() {
    assertThat(
            runs(compose("", container("SomeOf", "n: 2, replace: false", step(1, 1), step(2, 1)))))
        .containsOnly("12");
    assertThat(runs(compose("", container("RandomOrder", "n: 2", step(1, 1), step(2, 1)))))
        .containsOnly("12", "21");
  }

  @Test
  void aGaussianKernelsEvenSidesCountForTheNextOddOne() {
    List<Blur> blurs =
        Trial.of(
                body(
                    compose(
                        "",
                        transform(
                            "GaussianBlur", "blur_limit: [3, 7], sigma_limit: [9, 9], p: 1"))))
            .drawn(Blur.class, ANY);
    assertShare(blurs, blur -> blur.horizontal().length == 3, 0.2);
    assertShare(blurs, blur -> blur.horizontal().length == 7, 0.4);
  }
}
