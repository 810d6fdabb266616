package io.augstream.jobs.loader;

import com.fasterxml.jackson.databind.JsonNode;
import io.augstream.batch.Batch;
import io.augstream.batch.FileErrors;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.sample.Annotations;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * One sample of a batch, not yet read: an image file, a stretch of a shard, or a tar in the request
 * itself.
 *
 * @param fields its entry in the request
 */
record SampleSource(int row, JsonNode fields, Bytes payload) {
  /** Gives the sample to one of the two. */
  void read(Limits limits, Consumer<Sample> samples, Consumer<Outcome.Rejected> rejections) {
    String id = fields.path("id").asText();
    try {
      if (!fields.has("length")) {
        JsonNode label = fields.path("label");
        Annotations targets =
            label.isNumber() ? Annotations.ofLabel(label.asLong()) : Annotations.NONE;
        var picture = new EncodedImage(file(limits), null);
        samples.accept(
            new Sample(id, fields.path("repeat").asInt(), picture, targets, Sample.NO_EXTRA));
        return;
      }
      Batch tar = Batch.read(tar(limits), id);
      if (!tar.refusals().isEmpty()) {
        rejections.accept(tar.refusals().get(0).rejection());
      } else if (tar.samples().size() > 1) {
        throw new BadSampleException(Fault.BAD_RECORD, "its shard has changed since it was listed");
      } else {
        samples.accept(tar.samples().get(0).repeated(fields.path("repeat").asInt()));
      }
    } catch (IOException failure) {
      String part = fields.has("length") ? "the shard" : "the file";
      rejections.accept(new Outcome.Rejected(id, FileErrors.unreadable(part, failure)));
    } catch (BadSampleException bad) {
      rejections.accept(new Outcome.Rejected(id, bad));
    }
  }

  private Bytes file(Limits limits) throws IOException {
    try (FileChannel file = FileChannel.open(path())) {
      return read(file, 0, file.size(), "the file", limits);
    }
  }

  private Bytes tar(Limits limits) throws IOException {
    long offset = fields.path("offset").asLong();
    long length = fields.path("length").asLong();
    if (!fields.has("path")) {
      limits.checkBytes("the sample", length);
      return payload.slice((int) offset, (int) length);
    }
    try (FileChannel shard = FileChannel.open(path())) {
      return read(shard, offset, length, "the sample", limits);
    }
  }

  private Path path() {
    return Path.of(fields.path("path").asText());
  }

  private static Bytes read(FileChannel file, long offset, long length, String part, Limits limits)
      throws IOException {
    limits.checkBytes(part, length);
    ByteBuffer bytes = ByteBuffer.allocate((int) length);
    while (bytes.hasRemaining()) {
      if (file.read(bytes, offset + bytes.position()) < 0) {
        throw new EOFException("it has shrunk since it was listed");
      }
    }
    return Bytes.of(bytes.array());
  }
}
