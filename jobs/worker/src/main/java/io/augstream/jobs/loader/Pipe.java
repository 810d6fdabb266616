package io.augstream.jobs.loader;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.augstream.image.Bytes;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The line to the trainer. A frame is two big-endian lengths, a JSON object, and plain bytes. */
final class Pipe {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final DataInputStream in;
  private final OutputStream out;

  record Frame(JsonNode fields, Bytes payload) {}

  Pipe(InputStream in, OutputStream out) {
    this.in = new DataInputStream(new BufferedInputStream(in));
    this.out = out;
  }

  static ObjectNode message(String kind) {
    return JSON.createObjectNode().put("kind", kind);
  }

  /** Null once the trainer has gone. For one thread. */
  @Nullable Frame receive() throws IOException {
    try {
      byte[] fields = new byte[in.readInt()];
      byte[] payload = new byte[in.readInt()];
      in.readFully(fields);
      in.readFully(payload);
      return new Frame(JSON.readTree(fields), Bytes.of(payload));
    } catch (EOFException gone) {
      return null;
    }
  }

  void send(ObjectNode message) {
    send(message, new byte[0]);
  }

  /** For any thread. */
  void send(ObjectNode message, byte[] payload) {
    try {
      byte[] fields = JSON.writeValueAsBytes(message);
      ByteBuffer frame = ByteBuffer.allocate(2 * Integer.BYTES + fields.length + payload.length);
      frame.putInt(fields.length).putInt(payload.length).put(fields).put(payload);
      synchronized (out) {
        out.write(frame.array());
      }
    } catch (IOException gone) {
      // The reading thread finds that too, and ends the process.
    }
  }
}
