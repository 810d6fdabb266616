package io.augstream.pipeline;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.augstream.sample.Output;
import io.augstream.step.Arguments;
import io.augstream.step.Step;
import io.augstream.step.Value;
import io.augstream.targets.TargetRules;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.function.Failable;

/** Reads one file into a {@link Pipeline}. */
final class PipelineReader {
  /** The JDK's own printing of doubles differs between releases, and the digest must not. */
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER).build();

  private static final int MAX_LABELS = 256;
  private static final int DIGEST_BYTES = 8;

  private final FileSection top = new FileSection();
  private final ArgumentReader reader;

  private PipelineReader(String file) {
    reader = new ArgumentReader(file);
  }

  /** {@code file} is what messages call it. */
  static Pipeline read(String name, String file, Value root) {
    return new PipelineReader(file).read(name, root);
  }

  private Pipeline read(String name, Value root) {
    Arguments given = reader.read("the pipeline", top, root);
    Output output =
        top.outputSection.output(reader.read("output", top.outputSection, given.get(top.output)));
    reader.use(output);
    TargetRules targets =
        top.targetsSection.rules(
            reader.read("targets", top.targetsSection, given.get(top.targets)));
    List<Step> steps = new ArrayList<>();
    int outputs = 1;
    long labels = 1;
    for (Value value : Objects.requireNonNull(given.get(top.steps).items())) {
      Step step = reader.step(value).simplified();
      if (step.outputs() > 1 && outputs > 1) {
        throw reader.refusal(value, "only one step may have several outputs");
      }
      outputs = Math.max(outputs, step.outputs());
      // A partner brings the labels that earlier steps mixed into it.
      labels *= 1L + step.mixedLabels();
      if (labels > MAX_LABELS) {
        throw reader.refusal(value, "at most " + MAX_LABELS + " labels may be mixed into a sample");
      }
      steps.add(step);
    }
    List<Pipeline.View> views = views(given.get(top.views), outputs);
    String resolved = Failable.get(() -> JSON.writeValueAsString(reader.resolve(root)));
    return new Pipeline(
        name,
        given.get(top.seed),
        Objects.requireNonNull(root.entries()).containsKey(top.seed.name()),
        given.get(top.reorder),
        List.copyOf(steps),
        views,
        targets,
        output,
        resolved,
        digest(resolved));
  }

  private List<Pipeline.View> views(Value given, int outputs) {
    List<Pipeline.View> views = new ArrayList<>();
    if (given.content() instanceof Long count) {
      for (int i = 0; i < count; i++) {
        add(views, given, i, outputs, List.of());
      }
    }
    for (Value entry : Objects.requireNonNullElse(given.items(), List.<Value>of())) {
      Arguments view = reader.read("a view", top.viewSection, entry);
      List<Step> own = view.get(top.viewSection.steps);
      if (own.stream().anyMatch(step -> step.takesPartners() || step.outputs() > 1)) {
        throw reader.refusal(
            entry,
            "a view's own steps can't mix samples or have several outputs; move that step to the pipeline's 'steps'");
      }
      for (int i = 0; i < view.get(top.viewSection.count); i++) {
        add(views, entry, 0, outputs, own);
      }
    }
    return List.copyOf(views);
  }

  private void add(
      List<Pipeline.View> views, Value at, int sharedDraw, int outputs, List<Step> own) {
    if (outputs > FileSection.MAX_VIEWS - views.size()) {
      throw reader.refusal(at, "a sample may have at most " + FileSection.MAX_VIEWS + " views");
    }
    for (int output = 0; output < outputs; output++) {
      views.add(new Pipeline.View(sharedDraw, output, own));
    }
  }

  private static String digest(String resolved) {
    MessageDigest sha = Failable.get(() -> MessageDigest.getInstance("SHA-256"));
    return HexFormat.of()
        .formatHex(sha.digest(resolved.getBytes(StandardCharsets.UTF_8)), 0, DIGEST_BYTES);
  }
}
