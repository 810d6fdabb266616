package io.augstream.dataset;

import io.augstream.batch.TextFiles;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A line of a YOLO label file, before it is known what its numbers stand for.
 *
 * @param place the file and line
 * @param words as written, the class first
 * @param numbers those after the class
 */
record YoloLine(String place, List<String> words, int label, double[] numbers) {
  static final int MOST_CLASSES = 1_000_000;

  private static final Pattern SEPARATOR = Pattern.compile("\\h+");

  /** All but blank lines and comments. */
  static List<YoloLine> read(DataFile file, Limits limits) {
    String text = TextFiles.text(file.read("the label file", limits));
    if (text.indexOf(0) >= 0) {
      throw bad(file.name(), "not UTF-8 text; if it is UTF-16, save it as UTF-8");
    }
    List<String> lines = text.lines().toList();
    List<YoloLine> read = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      int comment = lines.get(i).indexOf('#');
      String line = comment < 0 ? lines.get(i) : lines.get(i).substring(0, comment);
      List<String> words = SEPARATOR.splitAsStream(line).filter(word -> !word.isEmpty()).toList();
      if (!words.isEmpty()) {
        String place = file.name() + ", line " + (i + 1);
        int label = label(words.get(0), place);
        double[] numbers =
            words.stream().skip(1).mapToDouble(word -> number(word, place)).toArray();
        read.add(new YoloLine(place, words, label, numbers));
      }
    }
    return read;
  }

  BadSampleException bad(String problem) {
    return bad(place, problem);
  }

  private static BadSampleException bad(String place, String problem) {
    return new BadSampleException(Fault.BAD_TARGETS, place + ": " + problem);
  }

  private static int label(String word, String place) {
    double label = number(word, place);
    if (label < 0 || label != (int) label) {
      throw bad(place, "the class, " + word + ", is not a whole number from 0");
    }
    return (int) label;
  }

  private static double number(String word, String place) {
    try {
      return Double.parseDouble(word);
    } catch (NumberFormatException notANumber) {
      String shown = word.substring(0, Math.min(word.length(), 40));
      throw bad(place, "'" + shown + "' is not a number; write 0.5, with spaces between numbers");
    }
  }
}
