package io.augstream.drills;

import io.augstream.drills.rig.Broker;
import io.augstream.drills.rig.Build;
import io.augstream.drills.rig.Flink;
import io.augstream.drills.traffic.Pictures;
import io.augstream.drills.traffic.TestRecord;
import io.augstream.drills.traffic.Workload;
import io.augstream.image.Size;
import io.augstream.kafka.admin.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one drill after another uses: the broker, a session cluster, and the images. */
final class Testbed implements AutoCloseable {
  /** For the drills in which the size of the work matters. */
  static final String RECIPE = "imagenet-train";

  /** For the others: its outputs are small. */
  static final String PIPELINE = "cifar";

  final Build build;
  final Broker broker;
  private final @Nullable Path images;
  private final Path damagedImages;
  final Topics topics;
  private final Map<Workload, List<TestRecord>> prepared = new HashMap<>();
  private @Nullable Flink session;
  private int sessions;
  private int topicCount;

  /** Takes null to generate the images. */
  Testbed(Build build, @Nullable Path images) throws Exception {
    this.build = build;
    broker = new Broker(build);
    this.images = images;
    damagedImages = Pictures.damaged(scratch("damaged"));
    topics = broker.connect();
  }

  String newTopicName() {
    return "in-" + ++topicCount;
  }

  Path scratch(String name) {
    return build.work().resolve("tmp").resolve(name);
  }

  /** With slots for two jobs of three workers each. */
  Flink session() throws IOException {
    if (session == null) {
      session = Flink.session(build, "session-" + ++sessions, new Flink.Slots(6, 1024));
    }
    return session;
  }

  /** Ends the session cluster and any jobs on it. The next drill that wants one gets a new one. */
  void endSession() {
    if (session != null) {
      session.close();
      session = null;
    }
  }

  List<TestRecord> small(String pipeline, int batchSize) throws IOException {
    return inputs(new Workload(images(Pictures.SMALL), pipeline, "fused", batchSize, 2));
  }

  List<TestRecord> photographs(int batchSize) throws IOException {
    return inputs(new Workload(images(Pictures.ORDINARY), RECIPE, "fused", batchSize, 2));
  }

  private Path images(Size size) throws IOException {
    if (images != null) {
      return images;
    }
    Path folder = scratch("generated-" + size.width());
    return Files.exists(folder) ? folder : Pictures.scenes(folder, size);
  }

  /** Records of twelve images, eight of which are damaged. */
  List<TestRecord> damaged(String engine) throws IOException {
    return inputs(new Workload(damagedImages, PIPELINE, engine, 12, 1));
  }

  List<TestRecord> inputs(Workload workload) throws IOException {
    List<TestRecord> inputs = prepared.get(workload);
    if (inputs == null) {
      inputs = workload.inputs(topics, scratch("applied"));
      prepared.put(workload, inputs);
    }
    return inputs;
  }

  @Override
  public void close() {
    endSession();
    topics.close();
    broker.close();
  }
}
