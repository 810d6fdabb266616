package io.augstream.cli.pipeline;

import io.augstream.cli.console.ErrorReporter;
import io.augstream.codec.ImageHeader;
import io.augstream.codec.ImageHeaders;
import io.augstream.codec.ImageSource;
import io.augstream.decoder.Decoders;
import io.augstream.image.EncodedImage;
import io.augstream.image.Matrix;
import io.augstream.image.Orientation;
import io.augstream.pipeline.Pipeline;
import io.augstream.primitive.Border;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import io.augstream.sample.DecodeRoute;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Tensor;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What became of one sample, in words: its source, its draws, their fused plan and its tensors. */
final class Explanation {
  private static final Pattern DECIMAL = Pattern.compile("-?\\d+\\.\\d+(E-?\\d+)?");
  private static final MathContext DIGITS = new MathContext(4);
  private static final String INDENT = "  ";

  private final Pipeline pipeline;
  private final Outcome.Augmented sample;
  private final ImageHeader header;
  private final List<String> lines = new ArrayList<>();

  Explanation(Pipeline pipeline, Outcome.Augmented sample, Limits limits) {
    this.pipeline = pipeline;
    this.sample = sample;
    header = ImageHeaders.read(((EncodedImage) sample.sample().picture()).bytes(), limits);
  }

  List<String> lines(long seed, long epoch) {
    lines.clear();
    lines.add("pipeline  " + pipeline.name() + ", seed " + seed + ", epoch " + epoch);
    lines.add("sample    " + ErrorReporter.oneLine(sample.id()));
    String stored =
        header.orientation() == Orientation.UPRIGHT ? "" : ", after " + words(header.orientation());
    lines.add(
        "source    %s, %s (width x height)%s".formatted(header.format(), header.upright(), stored));
    lines.add("decoding  " + route(sample.costs().route()));
    for (int view = 0; view < sample.drawn().size(); view++) {
      heading(sample.drawn().size() == 1 ? "drawn" : "drawn for view " + view);
      addPrimitives(sample.drawn().get(view), INDENT);
    }
    heading("fused plan");
    try (Decoders decoders = new Decoders()) {
      var planned =
          decoders.plan(new ImageSource(sample.sample().picture(), header), sample.drawn());
      planned.describe().forEach(line -> lines.add(INDENT + rounded(line)));
    }
    if (pipeline.mixes()) {
      lines.add(INDENT + "(the picture is also made in full before each step that mixes samples)");
    }
    heading("tensors");
    for (Tensor tensor : sample.tensors()) {
      lines.add(
          "%s%-16s %s %s".formatted(INDENT, tensor.name(), words(tensor.type()), tensor.shape()));
    }
    return List.copyOf(lines);
  }

  private void heading(String text) {
    lines.add("");
    lines.add(text);
  }

  private void addPrimitives(List<Primitive> primitives, String indent) {
    if (primitives.isEmpty()) {
      lines.add(indent + "nothing");
    }
    for (Primitive primitive : primitives) {
      if (primitive instanceof Paste paste) {
        for (Paste.Layer layer : paste.layers()) {
          lines.add(
              indent + rounded(layer(layer)) + (layer.primitives().isEmpty() ? "" : ", after:"));
          if (!layer.primitives().isEmpty()) {
            addPrimitives(layer.primitives(), indent + INDENT);
          }
        }
      } else {
        lines.add(indent + rounded(describe(primitive)));
      }
    }
  }

  private static String layer(Paste.Layer layer) {
    String what =
        layer.partner() == Paste.Layer.SELF ? "the picture itself" : "partner " + layer.partner();
    return "paste %s at (%s, %s), opacity %s"
        .formatted(what, layer.x(), layer.y(), layer.opacity());
  }

  private static String describe(Primitive primitive) {
    if (primitive instanceof Warp warp) {
      return warp(warp);
    }
    if (primitive instanceof Resize resize) {
      boolean antialiased = resize.antialias() && resize.sampling() != Sampling.NEAREST;
      return "resize to %s, %s%s"
          .formatted(resize.canvas(), words(resize.sampling()), antialiased ? ", antialiased" : "");
    }
    // The others print as records, whose names read well enough once spelled as words.
    String text = primitive.toString();
    int bracket = text.indexOf('[');
    if (bracket < 0 || !text.endsWith("]")) {
      return text;
    }
    String name = text.substring(0, bracket).replaceAll("(?<=[a-z])(?=[A-Z])", " ");
    String values = text.substring(bracket + 1, text.length() - 1);
    return (primitive instanceof Measure ? "measure, then " : "")
        + name.toLowerCase(Locale.ROOT)
        + (values.isEmpty() ? "" : ": " + values);
  }

  private static String warp(Warp warp) {
    Matrix m = warp.matrix();
    if (m.movesWholePixels() && m.a() > 0.5 && m.e() > 0.5) {
      return "window of %s at (%s, %s)"
          .formatted(warp.canvas(), Math.round(-m.c()), Math.round(-m.f()));
    }
    if (m.movesWholePixels()
        && m.a() < -0.5
        && m.e() > 0.5
        && m.c() == warp.canvas().width()
        && m.f() == 0) {
      return "flip left to right";
    }
    Border border = warp.border();
    String rows = "%s %s %s; %s %s %s".formatted(m.a(), m.b(), m.c(), m.d(), m.e(), m.f());
    rows += m.isAffine() ? "" : "; %s %s %s".formatted(m.g(), m.h(), m.i());
    String beyond =
        border.mode() == Border.Mode.CONSTANT
            ? "fill " + border.fill()
            : words(border.mode()) + " border";
    return "warp onto %s by [%s], %s, %s"
        .formatted(warp.canvas(), rows, words(warp.sampling()), beyond);
  }

  private static String route(DecodeRoute route) {
    return switch (route) {
      case NONE -> "none";
      case INDEXED -> "only the window that the plan reads, through the seek index";
      case WALKED -> "only the window that the plan reads, with no seek index (pack writes one)";
      case INDEX_REFUSED ->
          "only the window that the plan reads; the seek index is another image's";
      case WHOLE -> "the whole image, by OpenCV";
    };
  }

  private static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static String rounded(String text) {
    return DECIMAL
        .matcher(text)
        .replaceAll(
            number ->
                new BigDecimal(number.group()).round(DIGITS).stripTrailingZeros().toPlainString());
  }
}
