package io.augstream.codec;

import com.sun.jna.Callback;
import com.sun.jna.CallbackReference;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What C code prints to {@code stderr} on this thread while this is open. libjpeg and libpng report
 * damage there and nowhere else, and OpenCV has no setting for it.
 *
 * <p>While any thread listens, the C library's {@code stderr} variable points to a stream of ours,
 * which passes other threads' text on to {@code System.err}. The file descriptor is left alone.
 *
 * <p>The variable is the whole process's, while each job in a Flink worker has its own copy of this
 * class. So the state is kept in system properties, which all copies share.
 */
final class NativeStderrCapture implements AutoCloseable {
  /** Windows has no such variable, so nothing is caught there. */
  static final boolean ARE_HEARD = !Platform.isWindows();

  private static final int UNBUFFERED = 2;
  private static final int MAX_CHARACTERS = 200;

  /** The property that lists the real stream's address, and then each listener's. */
  private static final String STREAMS = "augstream.stderr";

  /** Held here because C keeps its address for good. */
  private static final Write WRITE = NativeStderrCapture::write;

  private static final @Nullable Pointer STDERR =
      ARE_HEARD
          ? NativeLibrary.getProcess()
              .getGlobalVariableAddress(Platform.isMac() ? "__stderrp" : "stderr")
          : null;
  private static final @Nullable Pointer STREAM = ARE_HEARD ? openStream() : null;

  private final String mailbox = mailbox();

  NativeStderrCapture() {
    System.setProperty(mailbox, "");
    listen(true);
  }

  /** The first line; empty if there was none. */
  String first() {
    return System.getProperty(mailbox, "").lines().findFirst().orElse("");
  }

  @Override
  public void close() {
    listen(false);
    System.clearProperty(mailbox);
  }

  private static String mailbox() {
    return STREAMS + "." + Thread.currentThread().getId();
  }

  /** Points the variable at the stream of some listener, or back at the real one. */
  private static void listen(boolean begins) {
    if (STDERR == null || STREAM == null) {
      return;
    }
    synchronized (System.getProperties()) {
      String known = System.getProperty(STREAMS, address(STDERR.getPointer(0)));
      List<String> streams = new ArrayList<>(List.of(known.split(" ", -1)));
      if (begins) {
        streams.add(address(STREAM));
      } else {
        streams.remove(address(STREAM));
      }
      STDERR.setPointer(0, new Pointer(Long.parseLong(streams.get(streams.size() - 1))));
      if (streams.size() == 1) {
        System.clearProperty(STREAMS);
      } else {
        System.setProperty(STREAMS, String.join(" ", streams));
      }
    }
  }

  private static String address(Pointer pointer) {
    return Long.toString(Pointer.nativeValue(pointer));
  }

  private static long write(@Nullable Pointer cookie, Pointer bytes, int length) {
    String line = new String(bytes.getByteArray(0, length), StandardCharsets.UTF_8);
    String heard = System.getProperty(mailbox());
    if (heard == null) {
      System.err.print(line);
    } else if (heard.length() < MAX_CHARACTERS) {
      System.setProperty(mailbox(), heard + line);
    }
    return length;
  }

  private static Pointer openStream() {
    NativeLibrary c = NativeLibrary.getProcess();
    Pointer stream =
        Platform.isMac()
            ? c.getFunction("funopen").invokePointer(new Object[] {null, null, WRITE, null, null})
            : c.getFunction("fopencookie").invokePointer(new Object[] {null, "w", new Functions()});
    c.getFunction("setvbuf").invokeInt(new Object[] {stream, null, UNBUFFERED, 0L});
    return stream;
  }

  /** A stream's write function. Public, as is the structure below, for JNA's reflection. */
  public interface Write extends Callback {
    long invoke(@Nullable Pointer cookie, Pointer bytes, int length);
  }

  /** C's {@code cookie_io_functions_t}. */
  @Structure.FieldOrder({"read", "write", "seek", "close"})
  public static final class Functions extends Structure implements Structure.ByValue {
    public @Nullable Pointer read;
    public Pointer write = CallbackReference.getFunctionPointer(WRITE);
    public @Nullable Pointer seek;
    public @Nullable Pointer close;
  }
}
