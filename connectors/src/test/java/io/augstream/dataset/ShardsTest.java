package io.augstream.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.batch.Tars;
import io.augstream.image.EncodedImage;
import io.augstream.sample.Annotations;
import io.augstream.sample.Sample;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class ShardsTest extends DatasetFixture {
  private static byte[] shard(String id) {
    return new Tars()
        .add("0.png", PNG)
        .add("0.cls", "5")
        .add("1.json", "{\"id\": \"" + id + "\"}")
        .add("1.png", PNG)
        .bytes();
  }

  @Test
  void readsAFileAFolderOrAPattern() throws IOException {
    file("t-09.tar", shard("a"));
    file("t-10.tar", shard("b"));
    file("v-00.tar", shard("c"));
    List<String> two = List.of("t-09.tar/0", "a", "t-10.tar/0", "b");

    assertThat(ids(Dataset.open(root.resolve("v-00.tar"), DatasetOptions.NONE)))
        .containsExactly("v-00.tar/0", "c");
    assertThat(ids(Dataset.open(root.resolve("t-*.tar"), DatasetOptions.NONE))).isEqualTo(two);
    assertThat(ids(Dataset.open(root.resolve("t-{09..10}.tar"), DatasetOptions.NONE)))
        .isEqualTo(two);
    assertRefused(root.resolve("t-{09..11}.tar"), DatasetOptions.NONE, "t-11.tar: no such file");
    Dataset all = Dataset.open(root, DatasetOptions.NONE);
    assertThat(all.entries()).hasSize(6);
    assertThat(load(all, "t-10.tar/0"))
        .isEqualTo(Sample.of("t-10.tar/0", EncodedImage.of(PNG)).with(Annotations.ofLabel(5)));
  }

  @Test
  void noCutGoesUnreported() throws IOException {
    byte[] whole = shard("a");
    for (int length = 0; length <= whole.length - 1024; length += 128) {
      Dataset dataset =
          Dataset.open(file("cut.tar", Arrays.copyOf(whole, length)), DatasetOptions.NONE);
      assertRejected(dataset, "cut.tar", "cut short");
    }
  }

  @Test
  void shardsJoinedEndToEndLoseNothing() throws IOException {
    byte[] first = shard("a");
    byte[] joined = ByteBuffer.allocate(2 * first.length).put(first).put(shard("b")).array();
    assertThat(ids(Dataset.open(file("j.tar", joined), DatasetOptions.NONE)))
        .containsExactly("j.tar/0", "a", "j.tar/0", "b");
  }

  @Test
  void refusesCompressedShardsByName() throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
      out.write(shard("a"));
    }
    assertRefused(
        file("in/a.tar.gz", zipped.toByteArray()).getParent(), DatasetOptions.NONE, "gunzip");
    assertRefused(file("misnamed.tar", zipped.toByteArray()), DatasetOptions.NONE, "gunzip");
    assertRefused(file("photos.zip", "PK\3\4"), DatasetOptions.NONE, "run unzip");
  }
}
