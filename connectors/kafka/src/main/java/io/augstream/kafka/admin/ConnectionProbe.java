package io.augstream.kafka.admin;

import io.augstream.kafka.config.ClientSettings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.ClientDnsLookup;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * The first contact with a cluster, and what to tell a user when it fails. To Kafka's own client a
 * broker that is absent and one that speaks another protocol are the same timeout.
 */
final class ConnectionProbe {
  private static final int FIRST_TRY_MILLIS = 5_000;
  private static final int SECOND_TRY_MILLIS = 10_000;
  private static final int PROBE_MILLIS = 1_000;

  /** An ApiVersions request of version 0, which a broker answers before any login. */
  private static final byte[] GREETING = {0, 0, 0, 10, 0, 18, 0, 0, 0, 0, 0, 0, -1, -1};

  private static final int TLS_ALERT = 21;

  private enum Answer {
    NONE,
    /** The port took the greeting and hung up, as some TLS proxies do. */
    HUNG_UP,
    PLAINTEXT,
    TLS
  }

  private final ClientSettings cluster;
  private final List<InetSocketAddress> addresses;

  private ConnectionProbe(ClientSettings cluster) throws IOException {
    this.cluster = cluster;
    try {
      addresses =
          ClientUtils.parseAndValidateAddresses(
              List.of(cluster.bootstrap().strip().split("\\s*,\\s*")),
              ClientDnsLookup.USE_ALL_DNS_IPS);
    } catch (KafkaException e) {
      throw new IOException(
          "the broker's address " + cluster.bootstrap() + " is not a HOST:PORT that resolves", e);
    }
  }

  /** An admin client that a broker has answered, and whose calls wait this long. */
  static Admin open(ClientSettings cluster, Duration timeout) throws IOException {
    var contact = new ConnectionProbe(cluster);
    // Kafka's client would take the TLS alert for a length, and allocate 336 MiB for it.
    if (!cluster.usesTls() && contact.probe() == Answer.TLS) {
      throw contact.needsTls();
    }
    Admin admin;
    try {
      admin = Admin.create(cluster.admin(timeout));
    } catch (KafkaException e) {
      throw new IOException(
          "can't use --kafka-config: " + ExceptionUtils.getRootCauseMessage(e), e);
    }
    try {
      contact.reach(admin);
      return admin;
    } catch (IOException e) {
      admin.close(Duration.ZERO);
      throw e;
    }
  }

  static String absent(ClientSettings cluster) {
    return "no Kafka broker answers at "
        + cluster.bootstrap()
        + " (start one with `augstream broker`, or name yours with --bootstrap)";
  }

  private void reach(Admin admin) throws IOException {
    if (answers(admin, FIRST_TRY_MILLIS)) {
      return;
    }
    Answer answer = probe();
    if (answer == Answer.NONE) {
      throw new IOException(absent(cluster));
    } else if (answer == Answer.TLS && !cluster.usesTls()) {
      throw needsTls();
    } else if (answer == Answer.PLAINTEXT && cluster.usesTls()) {
      throw refusal("does not speak TLS, but security.protocol is " + cluster.protocol());
    } else if (!answers(admin, SECOND_TRY_MILLIS)) {
      throw refusal(
          "does not serve a %s client: it may need another security.protocol in --kafka-config, or advertise an address that can't be reached from here"
              .formatted(cluster.protocol()));
    }
  }

  private boolean answers(Admin admin, int millis) throws IOException {
    try {
      admin.describeCluster(new DescribeClusterOptions().timeoutMs(millis)).clusterId().get();
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      if (cause instanceof TimeoutException) {
        return false;
      } else if (cause instanceof SaslAuthenticationException) {
        throw refusal(
            "refused the login; check the user and password in --kafka-config (%s)"
                .formatted(cause.getMessage()));
      } else if (cause instanceof SslAuthenticationException) {
        throw refusal(
            "failed the TLS handshake; check that ssl.ca.location or ssl.truststore.location trusts its certificate, and that it is for that host (%s)"
                .formatted(ExceptionUtils.getRootCause(cause).getMessage()));
      }
      throw refusal("refused this client: " + Objects.requireNonNullElse(cause, e).getMessage());
    }
  }

  private IOException needsTls() {
    return refusal("speaks TLS: give --kafka-config a file with security.protocol=SSL or SASL_SSL");
  }

  private IOException refusal(String what) {
    return new IOException("the broker at " + cluster.bootstrap() + " " + what);
  }

  /** What the first of the user's addresses that answers a plain greeting speaks. */
  private Answer probe() {
    for (InetSocketAddress address : addresses) {
      try (var socket = new Socket()) {
        socket.connect(address, PROBE_MILLIS);
        socket.setSoTimeout(PROBE_MILLIS);
        socket.getOutputStream().write(GREETING);
        return switch (socket.getInputStream().read()) {
          case 0 -> Answer.PLAINTEXT;
          case TLS_ALERT -> Answer.TLS;
          default -> Answer.HUNG_UP;
        };
      } catch (IOException silent) {
        // The next address may answer.
      }
    }
    return Answer.NONE;
  }
}
