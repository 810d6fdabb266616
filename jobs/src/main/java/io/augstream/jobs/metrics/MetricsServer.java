package io.augstream.jobs.metrics;

import io.prometheus.client.exporter.HTTPServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;

/** Serves our metrics on {@code /metrics}. */
public final class MetricsServer implements AutoCloseable {
  public static final String LOOPBACK = "127.0.0.1";

  private final HTTPServer server;
  private final String host;

  private MetricsServer(HTTPServer server, String host) {
    this.server = server;
    this.host = host;
  }

  /** Port 0 takes any free one. */
  public static MetricsServer start(String host, int port) throws IOException {
    try {
      var address = new InetSocketAddress(InetAddress.getByName(host), port);
      return new MetricsServer(new HTTPServer(address, Metrics.REGISTRY, true), host);
    } catch (IOException e) {
      throw new IOException(
          "can't serve metrics on %s:%s: %s (see --metrics-port and --metrics-host)"
              .formatted(host, port, e.getMessage()),
          e);
    }
  }

  public URI uri() {
    String name = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    return URI.create("http://" + name + ":" + server.getPort() + "/metrics");
  }

  @Override
  public void close() {
    server.close();
  }
}
