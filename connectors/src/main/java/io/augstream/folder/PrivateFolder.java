package io.augstream.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;

/** A lasting folder for users' images, or for files that are loaded as code. */
public final class PrivateFolder {
  private PrivateFolder() {}

  /**
   * Makes the folder if need be, and closes it to other users.
   *
   * @throws IOException if it is another user's, who could have put anything there
   */
  public static Path create(Path folder) throws IOException {
    Files.createDirectories(folder);
    UserPrincipal user = currentUser(folder);
    for (UserPrincipal owner :
        List.of(Files.getOwner(folder, NOFOLLOW_LINKS), Files.getOwner(folder))) {
      if (!owner.equals(user)) {
        throw new IOException(
            "%s belongs to the user %s, who could have put anything there: if you trust it, chown it to %s"
                .formatted(folder, owner.getName(), user.getName()));
      }
    }
    var posix = Files.getFileAttributeView(folder, PosixFileAttributeView.class);
    if (posix != null) {
      posix.setPermissions(PosixFilePermissions.fromString("rwx------"));
    }
    return folder;
  }

  /**
   * The owner of what this process makes in the folder. The user's name would not do: a container's
   * user often has none, and a network file system may map it to another.
   */
  static UserPrincipal currentUser(Path folder) throws IOException {
    Path probe = Files.createTempFile(folder, ".owner-", "");
    try {
      return Files.getOwner(probe);
    } finally {
      Files.delete(probe);
    }
  }
}
