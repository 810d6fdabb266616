package io.augstream.dataset;

import io.augstream.batch.Category;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * CVAT's labelmap.txt, whose lines are {@code name:red,green,blue:parts:actions}. Classes are
 * numbered in the order of the lines.
 *
 * @param idOfColor by 0xRRGGBB
 */
record LabelMap(List<Category> classes, Map<Integer, Integer> idOfColor) {
  static final LabelMap NONE = new LabelMap(List.of(), Map.of());

  private static final Pattern LINE =
      Pattern.compile(
          "([^:]+?) *:(?: *(\\d{1,3}) *, *(\\d{1,3}) *, *(\\d{1,3}) *)?(?::[^:]*){0,2}");

  static LabelMap read(Path file, Notes notes) throws IOException {
    List<String> names = new ArrayList<>();
    Map<Integer, Integer> idOfColor = new HashMap<>();
    List<String> lines = SideFiles.lines(file);
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).isEmpty() || lines.get(i).startsWith("#")) {
        continue;
      }
      String place = file + ", line " + (i + 1);
      Matcher line = LINE.matcher(lines.get(i));
      if (!line.matches()) {
        throw new InputException(place + ": a line is a class and its colour, as in cat:128,0,0::");
      }
      Integer twin = line.group(2) == null ? null : idOfColor.put(color(line, place), names.size());
      if (twin != null) {
        throw new InputException(
            "%s: %s has the colour of %s, so masks can't tell them apart"
                .formatted(place, line.group(1), names.get(twin)));
      }
      names.add(line.group(1));
    }
    if (idOfColor.isEmpty()) {
      throw new InputException(file + " gives no class a colour");
    }
    notes.accountFor(file);
    int background = names.indexOf("background");
    notes.add(
        "classes are numbered by the lines of "
            + file
            + (background > 0 ? ", so background is " + background : ""));
    return new LabelMap(Category.numbered(names), idOfColor);
  }

  private static int color(Matcher line, String place) {
    int color = 0;
    for (int group = 2; group <= 4; group++) {
      int level = Integer.parseInt(line.group(group));
      if (level > 255) {
        throw new InputException(place + ": " + level + " is no level from 0 to 255");
      }
      color = color << 8 | level;
    }
    return color;
  }
}
