package io.augstream.dataset;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.augstream.batch.Category;
import io.augstream.batch.Entry;
import io.augstream.batch.ImageNames;
import io.augstream.codec.ColorMasks;
import io.augstream.image.Bytes;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.function.FailableFunction;

/** Gives each image the mask of its name, less their suffixes. */
final class MaskFolder {
  private final DatasetOptions.Masks given;
  private final Notes notes;
  private final LabelMap labelMap;
  private List<DataFile> masks;

  MaskFolder(DatasetOptions.Masks given, Notes notes) throws IOException {
    this.given = given;
    this.notes = notes;
    masks =
        Folder.list(given.folder(), List.of()).images().stream()
            .filter(file -> file.stemLess(given.maskSuffix()) != null)
            .toList();
    FailableFunction<Path, LabelMap, IOException> reader = file -> LabelMap.read(file, notes);
    labelMap =
        given.labelMap() != null
            ? reader.apply(given.labelMap())
            : SideFiles.readNear(List.of(given.folder()), List.of("labelmap.txt"), reader, notes)
                .orElse(LabelMap.NONE);
  }

  /**
   * Where masks lie among the images with no suffix, they are the files of the likeliest format.
   */
  List<DataFile> withoutMasks(List<DataFile> found) {
    Set<Path> input = found.stream().map(DataFile::absolute).collect(Collectors.toSet());
    if (given.maskSuffix().isEmpty()
        && masks.stream().map(DataFile::absolute).anyMatch(input::contains)) {
      masks = likeliest(masks);
    }
    Set<Path> own = masks.stream().map(DataFile::absolute).collect(Collectors.toSet());
    return found.stream().filter(file -> !own.contains(file.absolute())).toList();
  }

  List<Category> classes() {
    return labelMap.classes();
  }

  /** Gives the samples of each image its mask, or rejects them. */
  void addTo(Map<DataFile, List<Entry>> samples) {
    var byName = masks.stream().collect(groupingBy(this::sharedName, LinkedHashMap::new, toList()));
    List<DataFile> chosen =
        byName.values().stream().flatMap(twins -> likeliest(twins).stream()).toList();
    Pairing<DataFile> pairing =
        Pairing.byStem(
            List.copyOf(samples.keySet()),
            given.imageSuffix(),
            chosen,
            this::sharedName,
            given.folder());
    pairing.requireAny("--image-suffix and --mask-suffix say how the names differ", notes);
    notes.leftOut(
        masks.size() - chosen.size(), "mask", "beside one of the same name in a likelier format");
    notes.leftOut(DataFile.names(pairing.unpairedOthers()), "mask", "of no image of the dataset");
    samples.replaceAll(
        (image, entries) ->
            entries.stream().map(entry -> withMask(entry, image, pairing)).toList());
  }

  private Entry withMask(Entry entry, DataFile image, Pairing<DataFile> pairing) {
    DataFile mask = pairing.of(image);
    if (mask == null) {
      String stem = Objects.requireNonNullElse(image.stemLess(given.imageSuffix()), image.stem());
      String missing =
          "there is no mask %s%s in %s".formatted(stem, given.maskSuffix(), given.folder());
      return Entry.rejected(
          entry.id(),
          pairing.doubts.getOrDefault(image, new BadSampleException(Fault.BAD_TARGETS, missing)));
    }
    Map<Integer, Integer> colors = labelMap.idOfColor();
    return Entry.of(
        entry.id(),
        limits -> {
          Sample sample = entry.load(limits);
          Bytes file = mask.read("the mask", limits);
          Bytes ids = colors.isEmpty() ? file : ColorMasks.toClassIds(file, colors, limits);
          return sample.with(sample.annotations().withMask(ids));
        });
  }

  private String sharedName(DataFile mask) {
    return Objects.requireNonNull(mask.stemLess(given.maskSuffix()));
  }

  /** The PNGs, or else all but the JPEGs, which are photographs or previews. */
  private static List<DataFile> likeliest(List<DataFile> files) {
    int best = files.stream().mapToInt(MaskFolder::rank).min().orElse(0);
    return files.stream().filter(file -> rank(file) == best).toList();
  }

  private static int rank(DataFile file) {
    String extension = ImageNames.extension(file.name());
    return extension.equals("png") ? 0 : extension.startsWith("j") ? 2 : 1;
  }
}
