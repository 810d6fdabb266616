package io.augstream.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.batch.Category;
import io.augstream.codec.ImageFiles;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.sample.Annotations;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class FoldersTest extends DatasetFixture {
  private DatasetOptions masks(String folder, String imageSuffix, String maskSuffix) {
    return DatasetOptions.of(
        new DatasetOptions.Masks(root.resolve(folder), imageSuffix, maskSuffix, null), null, null);
  }

  @Test
  void readsImagesUnderAnyNameAndSkipsLitter() throws IOException {
    images("a.JPEG", "a.png", "B.JPG", "with spaces.and.dots.png", "no-extension");
    images("._a.jpg", ".thumbnails/a.png", "__MACOSX/a.png");
    file(".DS_Store", "x");
    file("Thumbs.db", "x");
    file("notes.txt", "x");
    file("LICENSE", "x");
    Dataset dataset = Dataset.open(root, DatasetOptions.NONE);

    assertThat(ids(dataset))
        .containsExactly("B.JPG", "a.JPEG", "a.png", "no-extension", "with spaces.and.dots.png");
    assertThat(dataset.classes()).isEmpty();
    assertThat(load(dataset, "a.png")).isEqualTo(Sample.of("a.png", EncodedImage.of(PNG)));
  }

  @Test
  void numbersClassFoldersByName() throws IOException {
    images("dog/1.jpg", "cat/1.jpg", "cat/young/2.jpg", "out/1.png");
    file("cow/.DS_Store", "x");
    Files.createSymbolicLink(root.resolve("dog/loop"), root);
    Dataset dataset =
        Dataset.open(
            root,
            new DatasetOptions(
                null, null, null, null, true, null, null, root.resolve("out"), false));

    assertThat(dataset.classes()).extracting(Category::name).containsExactly("cat", "cow", "dog");
    assertThat(ids(dataset)).containsExactly("cat/1.jpg", "cat/young/2.jpg", "dog/1.jpg");
    assertThat(ids(dataset).stream().map(id -> load(dataset, id).annotations().label()))
        .containsExactly(0L, 0L, 2L);
  }

  @Test
  void readsBytesOnlyWhenAskedAndOnlyWithinTheLimit() throws IOException {
    images("a.png", "b.png");
    Dataset dataset = Dataset.open(root, DatasetOptions.NONE);
    Files.delete(root.resolve("a.png"));

    assertRejected(dataset, "a.png", "no such file");
    assertThatThrownBy(() -> dataset.entries().get(1).load(new Limits(1, 10)))
        .hasMessageContaining("--max-record-bytes");
  }

  @Test
  void oneImageIsNamedByItsFileName() throws IOException {
    assertThat(ids(Dataset.open(file("cat/a.png", PNG), DatasetOptions.NONE)))
        .containsExactly("a.png");
  }

  @Test
  void refusesAnInputWithNothingInIt() {
    assertRefused(root, DatasetOptions.NONE, "holds no images");
    assertRefused(root.resolve("gone/[x"), DatasetOptions.NONE, "no such file or folder");
  }

  @Test
  void pairsMasksLessTheirSuffixes() throws IOException {
    images("img/ulm/1_left.png", "img/ulm/2_left.png", "gt/ulm/1_color.png");
    byte[] mask = ImageFiles.png(RgbImage.black(new Size(1, 1)));
    file("gt/ulm/1_ids.png", mask);
    for (String ending : List.of("", ".png")) {
      Dataset dataset =
          Dataset.open(root.resolve("img"), masks("gt", "_left" + ending, "_ids" + ending));

      Annotations targets = load(dataset, "ulm/1_left.png").annotations();
      assertThat(targets.mask()).isEqualTo(Bytes.of(mask));
      assertThat(targets.label()).isNull();
      assertRejected(dataset, "ulm/2_left.png", "no mask ulm/2_ids");
    }
    assertRefused(root.resolve("img"), masks("gt", "", ""), "ulm/1_left.png", "--mask-suffix");
  }

  @Test
  void masksAmongTheImagesAreNotSamples() throws IOException {
    images("same/a.jpg", "same/a.png", "nested/a.png", "nested/masks/a.png");
    assertThat(ids(Dataset.open(root.resolve("same"), masks("same", "", ""))))
        .containsExactly("a.jpg");
    assertThat(ids(Dataset.open(root.resolve("nested"), masks("nested/masks", "", ""))))
        .containsExactly("a.png");
  }

  @Test
  void imagesAndTheirMasksAreNoClasses() throws IOException {
    images("images/a.png", "masks/a.png");
    assertRefused(root, DatasetOptions.NONE, "images/ and masks/", "--masks");
  }
}
