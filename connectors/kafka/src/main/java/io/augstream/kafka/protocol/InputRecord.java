package io.augstream.kafka.protocol;

import io.augstream.batch.Batch;
import io.augstream.image.Bytes;
import io.augstream.kafka.Message;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What one input record asks for. Whatever is wrong with it becomes refusals, never an error.
 *
 * @param id its key, or else its place in the topic
 * @param epoch the header's, or else a number that no other record of the topic has
 * @param fault set where the whole record is refused
 */
public record InputRecord(
    Message message,
    String id,
    Batch batch,
    long epoch,
    OptionalLong seed,
    @Nullable BadSampleException fault) {
  /** Leaves a trillion offsets to each partition, and the smaller numbers to stated epochs. */
  private static final int OFFSET_BITS = 40;

  public static InputRecord decode(Message message, Limits limits) {
    String id =
        message
            .keyText()
            .filter(key -> !key.isEmpty())
            .orElseGet(() -> message.partition() + "-" + message.offset());
    Batch batch = Batch.read(Bytes.of(message.valueOrEmpty()), id);
    long epoch = ((message.partition() + 1L) << OFFSET_BITS) + message.offset();
    try {
      if (message.value() == null) {
        throw new BadSampleException(Fault.BAD_RECORD, "the record has no value");
      }
      limits.checkBytes("the record", message.valueOrEmpty().length);
      epoch = message.number(HeaderNames.EPOCH).orElse(epoch);
      return new InputRecord(message, id, batch, epoch, message.number(HeaderNames.SEED), null);
    } catch (BadSampleException bad) {
      return new InputRecord(message, id, batch, epoch, OptionalLong.empty(), bad);
    }
  }

  /** This record with every sample turned into a refusal. */
  public InputRecord refused(BadSampleException reason) {
    return new InputRecord(message, id, batch, epoch, seed, reason);
  }

  /** The samples that are not refused. {@link Batch#position} gives each one's place. */
  public Request request(long pipelineSeed) {
    return new Request(
        fault == null ? batch.samples() : List.of(), seed.orElse(pipelineSeed), epoch);
  }

  public List<Batch.Refusal> refusals() {
    if (fault == null) {
      return batch.refusals();
    }
    List<Batch.Refusal> all = new ArrayList<>();
    for (Batch.Refusal own : batch.refusals()) {
      all.add(new Batch.Refusal(own.position(), new Outcome.Rejected(own.rejection().id(), fault)));
    }
    List<Sample> samples = batch.samples();
    for (int i = 0; i < samples.size(); i++) {
      all.add(
          new Batch.Refusal(batch.position(i), new Outcome.Rejected(samples.get(i).id(), fault)));
    }
    return all;
  }

  /** Whether no one sample is to blame for this element of {@link #refusals}. */
  boolean isToBlame(Outcome.Rejected rejected) {
    return fault != null
        || (rejected.id().equals(id)
            && batch.refusals().stream().anyMatch(own -> own.rejection().equals(rejected)));
  }
}
