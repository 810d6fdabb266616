package io.augstream.codec;

import com.sun.jna.Callback;
import com.sun.jna.CallbackReference;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * What C code prints to {@code stderr} on this thread while this is open. libjpeg and libpng report
 * damage there and nowhere else, and OpenCV has no setting for it.
 *
 * <p>While any thread listens, the C library's {@code stderr} variable points to a stream of ours,
 * which passes other threads' text on to {@code System.err}. The file descriptor is left alone.
 */
final class Complaints implements AutoCloseable {
  /** Windows has no such variable, so nothing is caught there. */
  static final boolean ARE_HEARD = !Platform.isWindows();

  private static final int UNBUFFERED = 2;
  private static final int MAX_CHARACTERS = 200;
  private static final ThreadLocal<@Nullable StringBuilder> HEARD = new ThreadLocal<>();

  /** Held here because C keeps its address for good. */
  private static final Write WRITE = Complaints::write;

  private static final @Nullable Pointer STDERR =
      ARE_HEARD
          ? NativeLibrary.getProcess()
              .getGlobalVariableAddress(Platform.isMac() ? "__stderrp" : "stderr")
          : null;
  private static final @Nullable Pointer STREAM = ARE_HEARD ? openStream() : null;

  private static @Nullable Pointer realStream;
  private static int listeners;

  private final StringBuilder text = new StringBuilder();

  Complaints() {
    HEARD.set(text);
    count(1);
  }

  /** The first line; empty if there was none. */
  String first() {
    return text.toString().lines().findFirst().orElse("");
  }

  @Override
  public void close() {
    count(-1);
    HEARD.set(null);
  }

  private static synchronized void count(int change) {
    if (STDERR != null) {
      if (listeners == 0) {
        realStream = STDERR.getPointer(0);
      }
      listeners += change;
      STDERR.setPointer(0, listeners == 0 ? realStream : STREAM);
    }
  }

  private static long write(@Nullable Pointer cookie, Pointer bytes, int length) {
    String line = new String(bytes.getByteArray(0, length), StandardCharsets.UTF_8);
    StringBuilder text = HEARD.get();
    if (text == null) {
      System.err.print(line);
    } else if (text.length() < MAX_CHARACTERS) {
      text.append(line);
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
