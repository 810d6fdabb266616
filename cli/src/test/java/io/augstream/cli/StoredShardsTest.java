package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands read the first release's shards whole. */
class StoredShardsTest extends FileCommandFixture {
  @ParameterizedTest
  @ValueSource(strings = {"classes", "objects", "people"})
  void theyGiveThePixelsAndTargetsThatTheyGaveThen(String name) throws IOException {
    assertWhole(StoredData.shards(name), name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"classes", "objects", "people"})
  void packingThemAgainLosesNoSampleOrTarget(String name) throws IOException {
    succeed("pack", StoredData.shards(name), at("again"));
    assertWhole(at("again"), name);
  }

  @ParameterizedTest
  @CsvSource({
    "classes, cat/0.jpg, '4:2:0'",
    "classes, cat/1.jpg, Huffman tables of its own",
    "classes, cat/3.jpg, '4:4:4'",
    "classes, dog/0.jpg, '4:2:2'",
    "classes, dog/1.jpg, gray",
    "classes, dog/3.jpg, turned by EXIF",
    "classes, émeu/0.jpg, restart markers",
    "objects, 2.jpg, beside a mask"
  })
  void theirSeekIndexesAreUsed(String name, String id, String kind) {
    assertThat(succeed("explain", StoredData.pipeline("crop"), StoredData.shards(name), "--id", id))
        .as(kind)
        .contains("through the seek index");
  }

  private void assertWhole(Path shards, String name) throws IOException {
    succeed("apply", StoredData.pipeline("whole"), shards, at("out"));
    StoredData.assertHolds(DocumentSummary.under(at("out")), StoredData.expected(name));
  }
}
