package io.augstream.jobs.loader;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.PipelineException;
import io.augstream.pipeline.Pipelines;
import io.augstream.tensor.DocumentWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Serves the loaders of the process that started this one, until that closes the pipe or dies. */
public final class LocalEngine {
  /** Of the messages. The trainer refuses any other than its own. */
  private static final int PROTOCOL = 1;

  private final Pipe pipe;
  private final SharedMemory memory;
  private final Map<Long, Session> sessions = new HashMap<>();

  private LocalEngine(Pipe pipe, SharedMemory memory) {
    this.pipe = pipe;
    this.memory = memory;
  }

  /**
   * Takes over the process, and ends it. It ends at once on any thread's failure too, since the
   * trainer can start another engine, but would wait for ever for a thread that has died.
   *
   * @param replies a pipe of their own, since the JVM and users' steps may print to standard output
   */
  public static void serve(Path replies, Path sharedMemory) throws IOException {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          try {
            failure.printStackTrace(System.err);
          } finally {
            Runtime.getRuntime().halt(1);
          }
        });
    // Not a channel, which one interrupted thread would close for all.
    var pipe = new Pipe(System.in, new FileOutputStream(replies.toFile()));
    var engine =
        new LocalEngine(pipe, new SharedMemory(FileChannel.open(sharedMemory, READ, WRITE)));
    pipe.send(Pipe.message("ready").put("protocol", PROTOCOL));
    for (Pipe.Frame request; (request = pipe.receive()) != null; ) {
      engine.handle(request);
    }
    // A tensor that the trainer keeps holds the whole file.
    engine.memory.keepAtMost(0);
    Runtime.getRuntime().halt(0);
  }

  private void handle(Pipe.Frame request) {
    JsonNode fields = request.fields();
    long session = fields.path("session").asLong();
    switch (fields.path("kind").asText()) {
      case "open" -> pipe.send(open(session, fields).put("session", session));
      case "batch" -> Objects.requireNonNull(sessions.get(session)).ask(request);
      case "cancel" ->
          sessions.values().forEach(each -> each.cancel(fields.path("batch").asLong()));
      case "free" -> memory.free(fields.path("block").asLong());
      case "close" -> Optional.ofNullable(sessions.remove(session)).ifPresent(Session::close);
      default -> throw new IllegalArgumentException("unknown request " + fields.path("kind"));
    }
  }

  private ObjectNode open(long session, JsonNode request) {
    try {
      String name = request.path("name").asText();
      Pipeline pipeline =
          request.has("text")
              ? Pipelines.parse(name, request.path("text").asText())
              : Pipelines.load(name);
      sessions.put(session, new Session(request, pipeline, pipe, memory));
      ObjectNode opened =
          Pipe.message("opened").put("name", pipeline.name()).put("text", pipeline.resolved());
      DocumentWriter.sharedMetadata(pipeline).forEach(opened.putObject("metadata")::put);
      return pipeline.statesSeed() ? opened.put("seed", pipeline.seed()) : opened;
    } catch (PipelineException | IllegalArgumentException refused) {
      return Pipe.message("opened").put("error", refused.getMessage());
    }
  }
}
