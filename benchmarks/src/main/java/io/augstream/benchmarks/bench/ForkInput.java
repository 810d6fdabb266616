package io.augstream.benchmarks.bench;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Picture;
import io.augstream.image.RgbImage;
import io.augstream.report.Reports;
import io.augstream.sample.Sample;
import io.augstream.sample.Segment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * All that a fresh process is given. The images are ready in every form, so that it loads and
 * compiles nothing but what it measures.
 *
 * @param seconds to time each arm of each case for
 * @param seed of the schedule
 */
record ForkInput(List<Arms> tasks, Map<String, List<Sample>> images, double seconds, long seed) {
  private static final ObjectMapper JSON =
      Reports.JSON
          .rebuild()
          .addMixIn(Bytes.class, AsBase64.class)
          .addMixIn(Picture.class, PictureKinds.class)
          .addMixIn(Segment.class, SegmentKinds.class)
          .build();

  /** A case, and the engines that passed its gate. */
  record Arms(Case workload, List<String> engines) {}

  static ForkInput read(Path file) throws IOException {
    return JSON.readValue(file.toFile(), ForkInput.class);
  }

  void write(Path file) throws IOException {
    JSON.writeValue(file.toFile(), this);
  }

  RequestCycle records(Case workload) {
    return RequestCycle.of(
        workload, Objects.requireNonNull(images.get(workload.input().describe())));
  }

  private abstract static class AsBase64 {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Bytes of(byte[] array) {
      return Bytes.of(array);
    }

    @JsonValue
    abstract byte[] copy();
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
  @JsonSubTypes({@JsonSubTypes.Type(EncodedImage.class), @JsonSubTypes.Type(RgbImage.class)})
  private interface PictureKinds {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
  @JsonSubTypes({
    @JsonSubTypes.Type(Segment.Polygons.class),
    @JsonSubTypes.Type(Segment.Runs.class)
  })
  private interface SegmentKinds {}
}
