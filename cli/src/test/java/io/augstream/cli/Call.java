package io.augstream.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** One command line, run in this process, and what came of it. */
record Call(int status, String out, String err) {
  static Call of(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    return new Call(
        Main.run(new PrintWriter(out), new PrintWriter(err), words),
        out.toString(),
        err.toString());
  }
}
