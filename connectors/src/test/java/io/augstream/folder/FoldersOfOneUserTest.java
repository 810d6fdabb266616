package io.augstream.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class FoldersOfOneUserTest {
  @TempDir Path root;

  @Test
  void onlyFoldersWhoseLockIsFreeAreClearedAndNoLinkIsFollowed() throws IOException {
    Path elsewhere = folder("elsewhere", "owner.lock");
    Path killed = folder("augstream-flink-1", "owner.lock");
    Files.createSymbolicLink(killed.resolve("link"), elsewhere);
    Path killedBroker = folder("augstream-broker-2", "kafka/.lock");
    Path starting = folder("augstream-broker-3", "owner.lock.part");
    Path link = Files.createSymbolicLink(root.resolve("augstream-broker-4"), elsewhere);
    Path named = folder("augstream-broker-data", "kafka/.lock");

    try (var live = ScratchFolder.create(root, "flink")) {
      ScratchFolder.create(root, "broker").close();

      try (var left = Files.list(root)) {
        assertThat(left)
            .containsExactlyInAnyOrder(elsewhere, starting, link, named, live.path())
            .doesNotContain(killed, killedBroker);
      }
      assertThat(elsewhere.resolve("owner.lock")).exists();
    }
  }

  @Test
  void anotherUsersFolderIsNeitherClearedNorUsed() throws IOException {
    assumeTrue(Files.getOwner(root).getName().equals("root"), "only root can give a file away");
    Path theirs = folder("augstream-flink-1", "owner.lock");
    var users = root.getFileSystem().getUserPrincipalLookupService();
    Files.setOwner(theirs, users.lookupPrincipalByName("nobody"));

    ScratchFolder.create(root, "flink").close();

    assertThat(theirs.resolve("owner.lock")).exists();
    assertThatThrownBy(() -> PrivateFolder.create(theirs))
        .hasMessageContaining("belongs to the user nobody");
  }

  @Test
  void folderThatWasOpenIsClosedAndKeepsItsFiles() throws IOException {
    Path folder = folder("data", "segment");
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxr-x"));

    PrivateFolder.create(folder);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
        .isEqualTo("rwx------");
    assertThat(folder.toFile().list()).containsExactly("segment");
  }

  private Path folder(String name, String file) throws IOException {
    Path path = root.resolve(name).resolve(file);
    Files.createDirectories(path.getParent());
    Files.createFile(path);
    return root.resolve(name);
  }
}
