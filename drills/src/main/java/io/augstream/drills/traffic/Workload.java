package io.augstream.drills.traffic;

import io.augstream.batch.Batch;
import io.augstream.cli.Main;
import io.augstream.cli.console.ExitStatus;
import io.augstream.image.Bytes;
import io.augstream.kafka.Message;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.client.TopicReader;
import io.augstream.kafka.protocol.HeaderNames;
import io.augstream.tensor.TensorDocument;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;

/** A folder's records as {@code ingest} sends them, each with what {@code apply} makes of it. */
public record Workload(Path images, String pipeline, String engine, int batchSize, int epochs) {

  /** Holds every output in memory. */
  public List<TestRecord> inputs(Topics topics, Path scratch) throws IOException {
    String staging = "staging-" + UUID.randomUUID();
    String kafka = topics.cluster().bootstrap();
    run(
        "ingest",
        images,
        "--topic=" + staging,
        "--partitions=1",
        "--epochs=" + epochs,
        "--threads=1",
        "--bootstrap=" + kafka);
    List<Map<String, byte[]>> applied = new ArrayList<>();
    for (int epoch = 0; epoch < epochs; epoch++) {
      applied.add(apply(epoch, scratch.resolve(staging)));
    }
    List<TestRecord> inputs = new ArrayList<>();
    try (var reader = TopicReader.toEnd(topics, topics.require(staging))) {
      reader.forEach(record -> inputs.add(input(record, applied)));
    }
    return inputs;
  }

  private static TestRecord input(Message record, List<Map<String, byte[]>> applied) {
    String epoch = record.header(HeaderNames.EPOCH).orElseThrow();
    Map<String, byte[]> documents = applied.get(Integer.parseInt(epoch));
    return new TestRecord(
        record.value(),
        epoch,
        Batch.read(Bytes.of(record.valueOrEmpty()), TestRecord.KEY).samples().stream()
            .map(sample -> new TestRecord.Answer(sample.id(), documents.get(sample.id())))
            .toList());
  }

  private Map<String, byte[]> apply(int epoch, Path out) throws IOException {
    run("apply", pipeline, images, out, "--epoch=" + epoch, "--engine=" + engine);
    Map<String, byte[]> documents = new HashMap<>();
    try (var files = Files.walk(out)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".safetensors")).toList()) {
        byte[] document = Files.readAllBytes(file);
        documents.put(TensorDocument.read(Bytes.of(document)).id(), document);
      }
    }
    FileUtils.deleteDirectory(out.toFile());
    if (documents.isEmpty()) {
      throw new IOException("apply made nothing of " + images);
    }
    return documents;
  }

  private void run(Object... words) throws IOException {
    var said = new StringWriter();
    var both = new PrintWriter(said);
    Stream<Object> all = Stream.concat(Stream.of(words), Stream.of("--batch-size=" + batchSize));
    int status = Main.run(both, both, all.map(String::valueOf).toArray(String[]::new));
    if (status != ExitStatus.DONE && status != ExitStatus.REJECTIONS) {
      throw new IOException(said.toString());
    }
  }
}
