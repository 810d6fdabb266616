package io.augstream.cli.sheet;

import io.augstream.agreement.TensorImage;
import io.augstream.codec.ImageFiles;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.sample.Output;
import io.augstream.sample.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A grid of outputs, one cell for each view. It keeps only the cells, never the tensors. */
public final class ContactSheet {
  private static final int GAP = 4;

  /** A screen's width over its height, roughly. */
  private static final double ASPECT = 1.5;

  private final List<RgbImage> cells = new ArrayList<>();

  /** Adds every view of one sample, with this text under each. */
  public void add(String caption, List<Tensor> tensors, Output output) {
    Map<String, Tensor> byName = new HashMap<>();
    tensors.forEach(tensor -> byName.put(tensor.name(), tensor));
    for (Tensor image : TensorImage.images(tensors)) {
      String suffix = image.name().substring("image".length());
      ViewTargets targets = new ViewTargets(byName, suffix);
      cells.add(Cell.draw(TensorImage.of(image, output).picture(), targets, caption));
    }
  }

  /** How many cells there are. */
  public int size() {
    return cells.size();
  }

  public RgbImage picture() {
    int columns = Math.max(1, Math.min(size(), (int) Math.ceil(Math.sqrt(ASPECT * size()))));
    int rows = Math.max(1, (size() + columns - 1) / columns);
    int across = Cell.SIZE.width() + GAP;
    int down = Cell.SIZE.height() + GAP;
    RgbImage sheet = RgbImage.black(new Size(columns * across + GAP, rows * down + GAP));
    Arrays.fill(sheet.pixels(), Cell.BACKGROUND);
    for (int i = 0; i < size(); i++) {
      sheet.paste(cells.get(i), GAP + i % columns * across, GAP + i / columns * down);
    }
    return sheet;
  }

  public void write(Path png) throws IOException {
    Path folder = png.toAbsolutePath().getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Files.write(png, ImageFiles.png(picture()));
  }
}
