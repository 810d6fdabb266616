package io.augstream.agreement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.augstream.image.Bytes;
import io.augstream.image.Matrix;
import io.augstream.image.PixelFormat;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.ToneCurve;
import io.augstream.primitive.Warp;
import io.augstream.sample.Costs;
import io.augstream.sample.DType;
import io.augstream.sample.Fault;
import io.augstream.sample.Outcome;
import io.augstream.sample.Output;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import io.augstream.step.Draw;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AgreementTest {
  private static final Size SIZE = new Size(96, 64);
  private static final Primitive RESIZE = new Resize(SIZE, Sampling.BILINEAR);
  private static final Primitive TURN =
      new Warp(Matrix.rotation(10), SIZE, Sampling.BILINEAR, Border.BLACK);
  private static final Output FLOATS =
      new Output(
          PixelFormat.RGB8,
          DType.FLOAT32,
          Output.Layout.CHW,
          List.of(0.5, 0.4, 0.3),
          List.of(0.2, 0.3, 0.4));

  private interface Painter {
    double level(int x, int y, int channel);
  }

  @Property(tries = 20, seed = "1")
  void softerFilterPassesWhereAShiftOfEqualSizeFails(@ForAll long seed) {
    Painter texture = texture(seed);
    RgbImage sharp = paint(texture);
    RgbImage soft =
        paint(
            (x, y, c) ->
                (texture.level(x - 1, y, c)
                        + 2 * texture.level(x, y, c)
                        + texture.level(x + 1, y, c))
                    / 4);
    RgbImage shifted = paint((x, y, c) -> texture.level(x + 1, y, c));

    assertThat(Agreement.ofPictures(sharp, soft, List.of(RESIZE, TURN)).reason()).isEmpty();
    Agreement agreement = Agreement.ofPictures(shifted, soft, List.of(RESIZE, TURN));
    assertThat(agreement.failedChecks()).contains(Check.SHIFT);
    assertThat(agreement.distance().shiftPixels()).isCloseTo(1, within(0.25));
  }

  @Test
  void roundingOnARampIsNoShift() {
    Agreement agreement =
        Agreement.ofPictures(
            paint((x, y, c) -> 2 * x + 1), paint((x, y, c) -> 2 * x), List.of(RESIZE));
    assertThat(agreement.reason()).isEmpty();
    assertThat(agreement.distance()).isEqualTo(new Distance(1, 1, 0));
  }

  @Test
  void jumpIsAllowedOnlyWhereOneWasDrawnAfterARounding() {
    ToneCurve solarize = ToneCurve.of(level -> level < 200 ? level : 255 - level);
    RgbImage below = paint((x, y, c) -> x < 10 ? 199 : 100);
    RgbImage above = paint((x, y, c) -> x < 10 ? 55 : 100);

    assertThat(Agreement.ofPictures(above, below, List.of(RESIZE, solarize)).reason()).isEmpty();
    assertThat(Agreement.ofPictures(above, below, List.of(solarize, RESIZE)).agrees()).isFalse();
    assertThat(Agreement.ofPictures(above, below, List.of(RESIZE)).agrees()).isFalse();
  }

  @Test
  void gainAmplifiesEarlierRounding() {
    RgbImage darker = paint((x, y, c) -> 100);
    RgbImage lighter = paint((x, y, c) -> 108);
    assertThat(
            Agreement.ofPictures(lighter, darker, List.of(RESIZE, ColorMatrix.linear(8, 0)))
                .agrees())
        .isTrue();
    assertThat(
            Agreement.ofPictures(lighter, darker, List.of(ColorMatrix.linear(8, 0), RESIZE))
                .agrees())
        .isFalse();
  }

  @Test
  void oneUnwrittenRowOrSmallBlockFails() {
    Painter texture = texture(2);
    for (Rect area : List.of(new Rect(0, 63, 96, 1), new Rect(43, 21, 8, 8))) {
      RgbImage spoilt =
          paint((x, y, c) -> area.contains(new Rect(x, y, 1, 1)) ? 0 : texture.level(x, y, c));
      assertThat(Agreement.ofPictures(spoilt, paint(texture), List.of(RESIZE)).failedChecks())
          .contains(Check.PIXELS);
    }
  }

  @Test
  void theRimOfAResizeMayDifferWhereverItHasBeenMoved() {
    Primitive shift = Warp.crop(SIZE.bounds().shifted(-10, 0), Border.of(Border.Mode.EDGE));
    List<Primitive> drawn = List.of(RESIZE, shift);
    RgbImage flat = paint((x, y, c) -> 100);
    assertThat(Agreement.ofPictures(paint((x, y, c) -> x <= 10 ? 120 : 100), flat, drawn).reason())
        .isEmpty();
    for (Painter spoilt :
        List.<Painter>of((x, y, c) -> x == 11 ? 120 : 100, (x, y, c) -> x <= 10 ? 160 : 100)) {
      assertThat(Agreement.ofPictures(paint(spoilt), flat, drawn).agrees()).isFalse();
    }
  }

  @Test
  void floatsAreComparedAsLevelsAndMustStandForOne() {
    Outcome reference = outcome(image(100), boxes(1));
    assertThat(TensorImage.of(image(100), FLOATS).picture().pixels()).containsOnly(100);
    assertThat(Agreement.of(outcome(boxes(1), image(101)), reference, FLOATS).agrees()).isTrue();
    assertThat(checks(outcome(image(110), boxes(1)), reference)).containsExactly(Check.PIXELS);
    assertThat(checks(outcome(image(300), boxes(1)), reference)).containsExactly(Check.RANGE);
    assertThat(checks(outcome(image(Float.NaN), boxes(1)), reference)).containsExactly(Check.RANGE);
  }

  @Test
  void targetsTensorsAndFatesMustMatch() {
    Outcome reference = outcome(image(100), boxes(1));
    Outcome rejected = new Outcome.Rejected("a", Fault.CUT_SHORT, "ends early");
    assertThat(checks(outcome(image(100), boxes(1.5f)), reference)).containsExactly(Check.TARGETS);
    assertThat(checks(outcome(image(100)), reference)).containsExactly(Check.SHAPE);
    assertThat(checks(rejected, reference)).containsExactly(Check.REJECTION);
    assertThat(checks(rejected, rejected)).isEmpty();
  }

  private static List<Check> checks(Outcome actual, Outcome reference) {
    return Agreement.of(actual, reference, FLOATS).failedChecks();
  }

  private static Outcome outcome(Tensor... tensors) {
    return new Outcome.Augmented(
        Sample.of("a", RgbImage.black(SIZE)),
        List.of(tensors),
        List.of(List.of(RESIZE)),
        List.of(),
        Costs.NONE);
  }

  private static Tensor image(float level) {
    ByteBuffer data = ByteBuffer.allocate((int) FLOATS.bytes(SIZE)).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < 3 * SIZE.pixels(); i++) {
      int channel = (int) (i / SIZE.pixels());
      data.putFloat(level * FLOATS.gain(channel) + FLOATS.offset(channel));
    }
    return new Tensor("image", DType.FLOAT32, FLOATS.shape(SIZE), Bytes.of(data.array()));
  }

  private static Tensor boxes(float left) {
    byte[] data = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN).putFloat(left).array();
    return new Tensor("boxes", DType.FLOAT32, List.of(1, 4), Bytes.of(data));
  }

  /** A few waves, from coarse to fine. */
  private static Painter texture(long seed) {
    double[] phases = Draw.seeded(seed).doubles(3, 0, 6).toArray();
    return (x, y, c) ->
        140
            + 40 * Math.sin(0.1 * x + 0.2 * y + phases[0] + c)
            + 15 * Math.sin(0.6 * x - 0.4 * y + phases[1])
            + 8 * Math.sin(1.3 * x + 0.9 * y + phases[2]);
  }

  private static RgbImage paint(Painter painter) {
    RgbImage picture = RgbImage.black(SIZE);
    for (int i = 0; i < picture.pixels().length; i++) {
      picture.pixels()[i] =
          (byte) Math.round(painter.level(i / 3 % SIZE.width(), i / 3 / SIZE.width(), i % 3));
    }
    return picture;
  }
}
