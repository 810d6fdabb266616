package io.augstream.dataset;

import io.augstream.batch.Entry;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** A text file with the name of one image on each line, as VOC's ImageSets and YOLO's train.txt. */
final class SplitList {
  private SplitList() {}

  /** The images that it names. Each name that stands for no one image gives a rejected entry. */
  static List<DataFile> select(
      Path file, List<DataFile> images, String imageSuffix, Notes notes, Consumer<Entry> missing)
      throws IOException {
    List<String> lines = names(file);
    List<String> names = lines.stream().distinct().toList();
    if (names.isEmpty()) {
      throw new InputException(file + " lists no images");
    }
    Pairing<String> pairing = Pairing.byName(images, imageSuffix, names, name -> name, file);
    pairing.requireAny("each line must be one image's path or stem, and nothing else", notes);
    notes.accountFor(file);
    notes.leftOut(lines.size() - names.size(), "line", "of " + file + " with a name once more");
    notes.leftOut(DataFile.names(pairing.unpairedImages()), "image", "not in " + file);
    pairing.doubts.forEach((image, doubt) -> missing.accept(Entry.rejected(image.name(), doubt)));
    BadSampleException absent =
        new BadSampleException(Fault.UNREADABLE, file + " lists it, but the input lacks it");
    pairing.unpairedOthers().forEach(name -> missing.accept(Entry.rejected(name, absent)));
    return images.stream().filter(image -> pairing.of(image) != null).toList();
  }

  /** CVAT quotes a name that has spaces. */
  static List<String> names(Path file) throws IOException {
    return SideFiles.lines(file).stream()
        .filter(line -> !line.isEmpty())
        .map(line -> line.replaceFirst("^\"(.*)\"$", "$1"))
        .toList();
  }
}
