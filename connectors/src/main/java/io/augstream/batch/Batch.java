package io.augstream.batch;

import io.augstream.codec.ImageHeaders;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The samples of one input record. Their bytes are slices of the record's. */
public final class Batch {
  private final List<Sample> samples = new ArrayList<>();
  private final List<Integer> positions = new ArrayList<>();
  private final List<Refusal> refusals = new ArrayList<>(0);

  /** A sample that could not be read, with its place in the record. */
  public record Refusal(int position, Outcome.Rejected rejection) {}

  private Batch() {}

  /**
   * Reads a tar or a bare image. Whatever can't be read becomes a refusal.
   *
   * @param recordId the id of a bare image, and of a refusal that no one sample is to blame for
   */
  public static Batch read(Bytes value, String recordId) {
    Batch batch = new Batch();
    // A tar starts with a name, which may spell an image's signature; its checksum can't mislead.
    if (TarListing.startsTar(value)) {
      batch.readTar(Archive.of(value), recordId);
    } else if (ImageHeaders.looksLikeImage(value)) {
      batch.accept(Sample.of(recordId, new EncodedImage(value, null)));
    } else {
      String reason =
          Compression.of(value)
              .map(kind -> "the record is compressed with " + kind + "; send the plain tar")
              .orElse("the record is neither a tar nor an image of a format that is read");
      batch.refuse(recordId, new BadSampleException(Fault.BAD_RECORD, reason));
    }
    return batch;
  }

  /** The samples that could be read, in order. */
  public List<Sample> samples() {
    return Collections.unmodifiableList(samples);
  }

  /** The place in the record, refusals counted, of this element of {@link #samples}. */
  public int position(int index) {
    return positions.get(index);
  }

  public List<Refusal> refusals() {
    return Collections.unmodifiableList(refusals);
  }

  private void readTar(Archive archive, String recordId) {
    TarListing listing = TarListing.of(archive);
    for (Stem stem : MemberGroup.stems(listing.members(), archive)) {
      try {
        accept(stem.lessUnused().sample(archive, ""));
      } catch (BadSampleException bad) {
        refuse(stem.id(stem.summary(archive), ""), bad);
      }
    }
    if (listing.damage() != null) {
      refuse(recordId, listing.damage());
    } else if (nextPosition() == 0) {
      refuse(recordId, new BadSampleException(Fault.BAD_RECORD, "the tar holds no samples"));
    }
  }

  private void accept(Sample sample) {
    positions.add(nextPosition());
    samples.add(sample);
  }

  private void refuse(String id, BadSampleException reason) {
    refusals.add(new Refusal(nextPosition(), new Outcome.Rejected(id, reason)));
  }

  private int nextPosition() {
    return samples.size() + refusals.size();
  }
}
