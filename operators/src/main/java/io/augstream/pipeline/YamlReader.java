package io.augstream.pipeline;

import io.augstream.step.Kinds;
import io.augstream.step.Value;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.constructor.StandardConstructor;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Turns YAML 1.2 into values that know their lines, with aliases written out. */
public final class YamlReader {
  private static final int MAX_FILE_BYTES = 1 << 20;
  private static final int MAX_DEPTH = 64;
  private static final int MAX_VALUES = 200_000;
  private static final LoadSettings SETTINGS =
      LoadSettings.builder()
          .setSchema(new CoreSchema())
          .setMaxAliasesForCollections(Kinds.MAX_STEPS)
          .build();

  private final String file;
  private final StandardConstructor scalars = new StandardConstructor(SETTINGS);
  private int values;

  private YamlReader(String file) {
    this.file = file;
  }

  /**
   * Reads a UTF-8 file of YAML or JSON.
   *
   * @throws PipelineException if it is missing, too long or malformed
   */
  public static Value read(Path file) {
    try (InputStream source = Files.newInputStream(file)) {
      byte[] bytes = source.readNBytes(MAX_FILE_BYTES + 1);
      if (bytes.length > MAX_FILE_BYTES) {
        throw new PipelineException(file + ": a pipeline file may have at most 1 MiB");
      }
      String text = new String(bytes, StandardCharsets.UTF_8);
      if (text.indexOf(0) >= 0) {
        throw new PipelineException(file + ": not UTF-8 text; if it is UTF-16, save it as UTF-8");
      }
      return read(file.toString(), text);
    } catch (NoSuchFileException e) {
      throw new PipelineException("can't read " + file + ": no such file");
    } catch (AccessDeniedException e) {
      throw new PipelineException("can't read " + file + ": permission denied");
    } catch (IOException e) {
      throw new PipelineException("can't read " + file + ": " + e.getMessage());
    }
  }

  /** Reads text, which messages call {@code file}. */
  public static Value read(String file, String typed) {
    // Text copied from a web page brings no-break spaces, which no editor shows.
    String text = typed.replace('\u00A0', ' ');
    YamlReader reader = new YamlReader(file);
    try {
      reader.checkNesting(text);
      return new Compose(SETTINGS)
          .composeString(text)
          .map(root -> reader.convert(root, line(root.getStartMark()), 0))
          .orElse(new Value(null, 1));
    } catch (MarkedYamlEngineException e) {
      String context =
          e.getContext() == null || e.getContext().isEmpty()
              ? ""
              : " (" + e.getContext() + ", from line " + line(e.getContextMark()) + ")";
      throw new PipelineException(
          file, line(e.getProblemMark()), "not valid YAML: " + e.getProblem() + context);
    } catch (YamlEngineException e) {
      throw new PipelineException(file + ": not valid YAML: " + e.getMessage());
    }
  }

  /** The library's composer recurses, so depth is checked on the flat stream of events first. */
  private void checkNesting(String text) {
    int depth = 0;
    for (Event event : new Parse(SETTINGS).parseString(text)) {
      if (event instanceof CollectionStartEvent) {
        checkDepth(++depth, line(event.getStartMark()));
      } else if (event instanceof CollectionEndEvent) {
        depth--;
      }
    }
  }

  private void checkDepth(int depth, int line) {
    if (depth > MAX_DEPTH) {
      throw new PipelineException(file, line, "nested more than " + MAX_DEPTH + " deep");
    }
  }

  private Value convert(Node node, int line, int depth) {
    checkDepth(depth, line);
    if (++values > MAX_VALUES) {
      throw new PipelineException(
          file, line, "more than " + MAX_VALUES + " values, with aliases written out");
    }
    if (node instanceof SequenceNode sequence) {
      List<Value> items = new ArrayList<>();
      for (Node item : sequence.getValue()) {
        items.add(convert(item, line(item.getStartMark()), depth + 1));
      }
      return new Value(items, line);
    }
    if (node instanceof MappingNode mapping) {
      return new Value(entries(mapping, depth), line);
    }
    return scalar(node, line);
  }

  /** A value takes its key's line, which is where the user looks. */
  private Map<String, Value> entries(MappingNode mapping, int depth) {
    Map<String, Value> entries = new LinkedHashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      int line = line(entry.getKeyNode().getStartMark());
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw new PipelineException(file, line, "a key must be a name, not a list or a map");
      }
      Value earlier = entries.put(key.getValue(), convert(entry.getValueNode(), line, depth + 1));
      if (earlier != null) {
        throw new PipelineException(
            file, line, "'" + key.getValue() + "' is given twice, first on line " + earlier.line());
      }
    }
    return entries;
  }

  private Value scalar(Node node, int line) {
    Object content;
    try {
      content = scalars.constructSingleDocument(Optional.of(node));
    } catch (YamlEngineException e) {
      throw new PipelineException(file, line, "can't read a value tagged " + node.getTag());
    }
    return Value.of(
        content instanceof BigInteger big && big.bitLength() < 64
            ? (Object) big.longValue()
            : content,
        line);
  }

  private static int line(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }
}
