package io.augstream.batch;

import com.fasterxml.jackson.databind.node.TextNode;
import io.augstream.image.Bytes;
import io.augstream.sample.Sample;
import java.util.Map;
import java.util.Set;

/** The members of a sample that hold text, and so reach its output. */
public final class Captions {
  /** Those that WebDataset decodes as text, and the name that many datasets give a caption. */
  private static final Set<String> EXTENSIONS = Set.of("txt", "text", "transcript", "caption");

  private Captions() {}

  /** Takes what follows the stem, as {@code txt} or {@code de.txt}. */
  static boolean isCaption(String extension) {
    return EXTENSIONS.contains(ImageNames.extension(extension));
  }

  /**
   * The sample's {@code extra}, with a field for each caption. One whose name the JSON has taken
   * gets a dot before it.
   */
  public static String withExtra(Sample sample) {
    String extra = sample.extra();
    for (Map.Entry<String, Bytes> member : sample.members().entrySet()) {
      if (isCaption(member.getKey())) {
        Set<String> taken = SampleJson.fieldNames(extra);
        String name = (taken.contains(member.getKey()) ? "." : "") + member.getKey();
        String field =
            TextNode.valueOf(name) + ":" + TextNode.valueOf(TextFiles.text(member.getValue()));
        extra =
            extra.substring(0, extra.lastIndexOf('}')) + (taken.isEmpty() ? "" : ",") + field + "}";
      }
    }
    return extra;
  }
}
