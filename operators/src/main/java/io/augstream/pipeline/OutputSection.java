package io.augstream.pipeline;

import io.augstream.image.PixelFormat;
import io.augstream.sample.DType;
import io.augstream.sample.Output;
import io.augstream.step.Arguments;
import io.augstream.step.Declaration;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import java.util.List;

/** The file's {@code output}. */
final class OutputSection extends Declaration {
  private final Parameter<DType> dtype =
      optional(
          "dtype",
          Kinds.choice(DType.UINT8, DType.FLOAT32, DType.FLOAT16, DType.BFLOAT16),
          "uint8",
          "The image tensor's type. Floats are `(level / 255 - mean) / std`.");
  private final Parameter<Output.Layout> layout =
      optional("layout", Kinds.choice(Output.Layout.values()), "chw", "The order of its axes.");
  private final Parameter<List<Double>> mean =
      optional(
          "mean",
          Kinds.perChannel(Kinds.number(0, 1).described("a level over 255, from 0 to 1")),
          List.of(0, 0, 0),
          "Subtracted from each channel. With uint8 it travels as metadata.");
  private final Parameter<List<Double>> std =
      optional(
          "std",
          Kinds.perChannel(Kinds.number(1e-4, 255)),
          List.of(1, 1, 1),
          "Divides each channel. With uint8 it travels as metadata.");

  Output output(Arguments given) {
    return new Output(
        PixelFormat.RGB8, given.get(dtype), given.get(layout), given.get(mean), given.get(std));
  }
}
