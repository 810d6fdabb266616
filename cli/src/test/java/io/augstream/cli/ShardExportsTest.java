package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIOException;

import io.augstream.batch.FileErrors;
import io.augstream.batch.ShardWriter;
import io.augstream.image.EncodedImage;
import io.augstream.sample.Sample;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Other people's shards, and the wholeness of ours. */
class ShardExportsTest extends ExportFixture {
  private static final byte[] JPEG = jpeg(0);

  /** Names and contents in turn. */
  private void tar(String name, Object... members) throws IOException {
    try (var tar = new TarArchiveOutputStream(Files.newOutputStream(file(name, "")))) {
      for (int i = 0; i < members.length; i += 2) {
        byte[] content =
            members[i + 1] instanceof String text
                ? text.getBytes(StandardCharsets.UTF_8)
                : (byte[]) members[i + 1];
        TarArchiveEntry entry = new TarArchiveEntry((String) members[i]);
        entry.setSize(content.length);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
      }
    }
  }

  @Test
  void packKeepsEveryMemberAndCaptionsReachTheOutput() throws IOException {
    tar(
        "in/s.tar",
        "0.jpg",
        JPEG,
        "0.txt",
        "a \"cat\"",
        "0.depth.npy",
        "far",
        "0.meta.json",
        "[]",
        "README",
        "hello");
    assertThat(done(run("pack", at("in"), at("shards"))))
        .contains("1 tar member with no image", "README");

    Map<String, String> members = new HashMap<>();
    try (var tar = new TarArchiveInputStream(Files.newInputStream(at("shards/shard-000000.tar")))) {
      for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
        members.put(
            entry.getName().replaceFirst("\\d+", ""),
            new String(tar.readAllBytes(), StandardCharsets.UTF_8));
      }
    }
    assertThat(members)
        .containsAllEntriesOf(Map.of(".txt", "a \"cat\"", ".depth.npy", "far", ".meta.json", "[]"));
    for (String input : List.of("in", "shards")) {
      assertThat(done(apply(input)))
          .contains("2 tar members of a kind", "(.depth.npy, .meta.json)");
      assertThat(output("s.tar/0").metadata().get("extra"))
          .isEqualTo("{\"txt\":\"a \\\"cat\\\"\"}");
    }
  }

  @Test
  void aLabelsNameBesideItsNumberIsPassedOn() throws IOException {
    tar(
        "in/s.tar",
        "0.jpg",
        JPEG,
        "0.cls",
        "3",
        "0.json",
        "{\"label\": \"goldfish\", \"txt\": 1}",
        "0.txt",
        "2");
    succeed("pack", at("in"), at("shards"));
    for (String input : List.of("in", "shards")) {
      done(apply(input));
      assertThat(values("s.tar/0", "label")).containsExactly(3);
      assertThat(output("s.tar/0").metadata().get("extra"))
          .isEqualTo("{\"label\":\"goldfish\",\"txt\":1,\".txt\":\"2\"}");
    }
  }

  @Test
  void shardsOfSeveralSplitsOrClassesAreNotMixed() throws IOException {
    tar("in/birds-train-000.tar", "0.jpg", JPEG);
    tar("in/birds-validation-000.tar", "0.jpg", JPEG);
    assertThat(stopped(apply("in"))).contains("birds-train-000.tar and birds-validation-000.tar");
    assertThat(done(apply("in/*-train-*.tar"))).contains("1 sample");

    for (String animal : List.of("cat", "dog")) {
      file(animal + "s/" + animal + "/a.jpg", JPEG);
      succeed("pack", at(animal + "s"), at("both/" + animal));
    }
    assertThat(stopped(apply("both"))).contains("different classes");
  }

  @Test
  void aPackThatLostAShardIsRefused() throws IOException {
    succeed("pack", photos(6), at("shards"), "--shard-size=2");
    Files.delete(at("shards/shard-000002.tar"));
    assertThat(stopped(apply("shards"))).contains("shard-000002.tar is missing");
    assertThat(done(apply("shards/*.tar"))).contains("4 samples, 2 classes");

    Path second = at("shards/shard-000001.tar");
    byte[] whole = Files.readAllBytes(second);
    Files.write(second, Arrays.copyOf(whole, whole.length - 2048));
    assertThat(stopped(apply("shards/*.tar"))).contains("shard-000001.tar is cut short");
    Files.write(second, new byte[whole.length]);
    assertThat(rejected(apply("shards/*.tar"))).contains("shard-000001.tar is damaged");
    assertThat(written()).hasSize(2);
  }

  @Test
  void aKilledPackIsRefusedUntilItIsRunAgain() throws Exception {
    Path in = photos(2);
    for (int i = 0; i < 3000; i++) {
      Files.createLink(in.resolve("0/copy" + i + ".jpg"), in.resolve("0/0.jpg"));
    }
    Process pack = start(List.of(), "pack", in, at("shards"), "--shard-size=1", "--threads=1");
    try {
      while (!Files.exists(at("shards/shard-000001.tar"))) {
        assertThat(pack.isAlive()).isTrue();
        Thread.sleep(1);
      }
    } finally {
      pack.destroyForcibly().waitFor();
    }
    for (String input : List.of("shards", "shards/*.tar", "shards/shard-000000.tar")) {
      assertThat(stopped(apply(input))).contains("unfinished");
    }
    file("flat/a.jpg", JPEG);
    succeed("pack", at("flat"), at("shards"));
    assertThat(contents("shards")).containsOnlyKeys("augstream.json", "shard-000000.tar");
    assertThat(done(apply("shards"))).contains("1 sample, no named classes");
  }

  @Test
  void anOldListOfClassesDoesNotOutliveANewPack() throws IOException {
    file("shards/classes.txt", "cat\ndog");
    file("flat/a.jpg", JPEG);
    succeed("pack", at("flat"), at("shards"));
    assertThat(at("shards/classes.txt")).doesNotExist();

    file("flat/classes.txt", "mine");
    assertThat(run("pack", at("flat"), at("flat")).err())
        .contains("classes.txt names other classes");
    assertThat(at("flat/classes.txt")).hasContent("mine");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskIsNamedAndLeavesThePackUnfinished() throws IOException {
    file("shards/augstream.json", "");
    Path draft = at("shards/.draft-" + ProcessHandle.current().pid());
    try (ShardWriter writer = new ShardWriter(at("shards"), 1)) {
      Files.createSymbolicLink(draft, Path.of("/dev/full"));
      IOException full =
          catchIOException(() -> writer.add(List.of(Sample.of("a", EncodedImage.of(JPEG)))));
      assertThat(FileErrors.describe(full))
          .contains("shard-000000.tar", "disk is full", "make room");
    }
    assertThat(stopped(apply("shards"))).contains("unfinished");
  }
}
