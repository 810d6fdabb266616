package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.sample.Tensor;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Class folders, lists of a split, and folders of masks. */
class FolderExportsTest extends ExportFixture {
  private static final String LABEL_MAP =
      "# label:color_rgb:parts:actions\r\nbackground:0,0,0::\r\ntraffic light:250,50,83::\r\n";

  /** Black, but for its first pixel. */
  private void mask(String name, int type, int first) throws IOException {
    BufferedImage mask = new BufferedImage(PICTURE.width(), PICTURE.height(), type);
    mask.getRaster().getDataBuffer().setElem(0, first);
    String format = name.substring(name.lastIndexOf('.') + 1);
    assertThat(ImageIO.write(mask, format, file(name, "").toFile())).isTrue();
  }

  private void grayMask(String name) throws IOException {
    mask(name, BufferedImage.TYPE_BYTE_GRAY, 7);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a\nc\n", "\uFEFFc.jpg \r\n\r\n./a.jpg", "C:\\voc\\in\\a.jpg\n\"/voc/in/c.jpg\""})
  void aListChoosesTheSplit(String list) throws IOException {
    pictures("a.jpg", "b.jpg", "c.jpg", "d.jpg");
    for (String name : List.of("a", "b", "c")) {
      grayMask("masks/" + name + ".png");
    }
    file("train.txt", list);
    assertThat(done(apply("in", "--masks", "@masks", "--list", "@train.txt")))
        .contains("2 samples", "2 images not in", "1 mask of no image");
    assertThat(written()).containsExactly("a.jpg", "c.jpg");
  }

  @Test
  void aListKeepsTheClassNumbersAndRejectsWhatIsMissing() throws IOException {
    pictures("cat/a.jpg", "dog/b.jpg");
    file("train.txt", "dog/b.jpg\ndog/gone.jpg");
    assertThat(rejected(apply("in", "--list", "@train.txt"))).contains("rejected dog/gone.jpg");
    assertThat(values("dog/b.jpg", "label")).containsExactly(1);

    file("train.txt", "a -1\nb 1");
    assertThat(stopped(apply("in", "--list", "@train.txt"))).contains("a -1", "nothing else");
  }

  @Test
  void coloredMasksAreReadByTheirLabelMap() throws IOException {
    pictures("a.jpg", "b.jpg");
    mask("SegmentationClass/a.png", BufferedImage.TYPE_INT_RGB, 0xFA3253);
    mask("SegmentationClass/b.png", BufferedImage.TYPE_INT_RGB, 0x010203);
    assertThat(rejected(apply("in", "--masks", "@SegmentationClass"))).contains("--label-map");

    file("labelmap.txt", LABEL_MAP);
    assertThat(rejected(run("pack", at("in"), at("shards"), "--masks", at("SegmentationClass"))))
        .contains("rejected b.jpg", "1,2,3", "2 classes");
    assertThat(at("shards/classes.txt")).hasContent("background\ntraffic light");
    done(apply("shards"));
    assertThat(values("a.jpg", "mask")).startsWith(1, 0);

    file("twins.txt", LABEL_MAP + "sign:250,50,83::");
    assertThat(stopped(apply("in", "--masks", "@SegmentationClass", "--label-map", "@twins.txt")))
        .contains("line 4", "sign has the colour of traffic light");
    for (String map : List.of("", "cat:1;2;3::")) {
      file("bad.txt", map);
      assertThat(stopped(apply("in", "--masks", "@SegmentationClass", "--label-map", "@bad.txt")))
          .contains("bad.txt", "colour");
    }
  }

  @Test
  void masksMayBeOfAnyLosslessFormat() throws IOException {
    pictures("a.jpg", "b.jpg", "c.jpg");
    grayMask("masks/a.tif");
    grayMask("masks/a.jpg");
    grayMask("masks/b.bmp");
    grayMask("masks/c.jpg");
    file("labelmap.txt", "names\nbut no colours");
    assertThat(rejected(run("pack", at("in"), at("shards"), "--masks", at("masks"))))
        .contains("rejected c.jpg", "lossy");
    done(apply("shards"));
    assertThat(values("a.jpg", "mask")).startsWith(7, 0);
    assertThat(values("b.jpg", "mask")).startsWith(7, 0);
  }

  @Test
  void aMaskOfAPictureThatIsUpsideDownIsAmbiguous() throws IOException {
    file("in/a.jpg", turned(PICTURE, 3));
    grayMask("masks/a.png");
    assertThat(stopped(apply("in", "--masks", "@masks"))).contains("--targets-on");
    done(apply("in", "--masks", "@masks", "--targets-on=stored"));
    assertThat(values("a.jpg", "mask")).endsWith(0, 7);
    done(apply("in", "--masks", "@masks", "--targets-on=upright"));
    assertThat(values("a.jpg", "mask")).startsWith(7, 0);
  }

  @Test
  void aMaskThatHasThePicturesOrientationTagIsTurnedOnce() throws IOException {
    file("in/a.jpg", turned(PICTURE, 3));
    grayMask("masks/a.png");
    byte[] png = Files.readAllBytes(at("masks/a.png"));
    byte[] chunk = HexFormat.of().parseHex("65584966" + exif(3));
    CRC32 checksum = new CRC32();
    checksum.update(chunk);
    int head = 33;
    ByteBuffer tagged = ByteBuffer.allocate(png.length + chunk.length + 8).put(png, 0, head);
    tagged.putInt(chunk.length - 4).put(chunk).putInt((int) checksum.getValue());
    file("masks/a.png", tagged.put(png, head, png.length - head).array());

    done(apply("in", "--masks", "@masks"));
    assertThat(values("a.jpg", "mask")).endsWith(0, 7);
    done(apply("in", "--masks", "@masks", "--targets-on=stored"));
    assertThat(values("a.jpg", "mask")).endsWith(0, 7);
  }

  @Test
  void aClassFolderOfOtherFilesKeepsItsNumber() throws IOException {
    pictures("cat/a.jpg", "dog/a.jpg");
    file("in/cow/a.mp4", "a film");
    assertThat(done(apply("in")))
        .contains(
            "2 samples, 3 classes", "cow/ is class 1", "1 file other than images (cow/a.mp4)");
    assertThat(values("dog/a.jpg", "label")).containsExactly(2);
  }

  @Test
  void splitsAreNotTakenForClasses() throws IOException {
    pictures("car/a.jpg", "train/a.jpg");
    done(apply("in"));
    pictures("val/a.jpg");
    assertThat(stopped(apply("in"))).contains("train/ and val/", "--subfolders classes");

    done(apply("in", "--subfolders=classes"));
    assertThat(values("val/a.jpg", "label")).containsExactly(2);
    done(apply("in", "--subfolders=merge"));
    assertThat(output("val/a.jpg").tensors()).extracting(Tensor::name).doesNotContain("label");
  }

  @Test
  void everyCommandEndsWithTheAccount() throws IOException {
    pictures("cat/a.jpg", "dog/a.jpg");
    file("in/cat/a.txt", "a caption, or a label");
    List<Object[]> calls =
        List.of(
            new Object[] {"pack", at("in"), at("shards")},
            new Object[] {"explain", "cifar", at("in")},
            new Object[] {"preview", "cifar", at("in"), "-o", at("sheet.png"), "--count=1"});
    for (Object[] call : calls) {
      assertThat(done(run(call)).lines())
          .endsWith(
              "dataset: 2 samples, 2 classes, 0 objects",
              "left out: 1 file other than images (cat/a.txt)");
    }
  }
}
