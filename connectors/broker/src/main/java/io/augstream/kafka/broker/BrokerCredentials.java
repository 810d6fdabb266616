package io.augstream.kafka.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.augstream.kafka.config.ClientFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A fresh certificate and password, with which an {@link EmbeddedBroker} needs SCRAM over TLS. */
final class BrokerCredentials {
  private static final String MECHANISM = "SCRAM-SHA-512";
  private static final String USER = "augstream";
  private static final int SECRET_BYTES = 16;

  private final Path keystore;
  private final String password = secret();
  private final String storePassword = secret();

  private BrokerCredentials(Path keystore) {
    this.keystore = keystore;
  }

  /** Has the JDK's keytool make a key, in a folder that only this user should be able to read. */
  static BrokerCredentials create(Path folder) throws IOException {
    var credentials = new BrokerCredentials(folder.resolve("broker.p12").toAbsolutePath());
    credentials.keytool(
        "-genkeypair -keyalg EC -validity 3650 -dname CN=augstream -ext bc:c -ext san=ip:"
            + EmbeddedBroker.HOST);
    return credentials;
  }

  /**
   * Writes a client's properties, for this user's eyes, and the certificate as {@code FILE.pem}.
   */
  void writeClientFile(Path file, String bootstrap) throws IOException {
    Path certificate = Path.of(file.toAbsolutePath() + ".pem");
    Files.writeString(certificate, keytool("-exportcert -rfc"));
    // A temporary file is its owner's alone from the start.
    Path draft =
        Files.createTempFile(Objects.requireNonNull(certificate.getParent()), ".draft-", "");
    Files.writeString(
        draft,
        """
        bootstrap.servers=%s
        security.protocol=SASL_SSL
        ssl.ca.location=%s
        sasl.mechanism=%s
        sasl.username=%s
        sasl.password=%s
        """
            .formatted(
                bootstrap,
                certificate.toString().replace("\\", "\\\\"),
                MECHANISM,
                USER,
                password));
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** For Kafka's formatter, which stores the user. */
  String scramArgument() {
    return "%s=[name=%s,password=%s]".formatted(MECHANISM, USER, password);
  }

  /** The controller, which could add users, admits only the holder of the broker's own key. */
  Map<String, String> brokerSettings() {
    return Map.ofEntries(
        Map.entry("listener.security.protocol.map", "CLIENT:SASL_SSL,CONTROLLER:SSL"),
        Map.entry("listener.name.controller.ssl.client.auth", "required"),
        Map.entry(
            "listener.name.client.scram-sha-512.sasl.jaas.config",
            ClientFile.login(MECHANISM, USER, password)),
        Map.entry("sasl.enabled.mechanisms", MECHANISM),
        Map.entry("sasl.mechanism.inter.broker.protocol", MECHANISM),
        Map.entry("ssl.keystore.location", keystore.toString()),
        Map.entry("ssl.keystore.password", storePassword),
        Map.entry("ssl.truststore.location", keystore.toString()),
        Map.entry("ssl.truststore.password", storePassword));
  }

  private String keytool(String arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of(arguments.split(" ")));
    // Other users can read a command line, but not an environment.
    command.addAll(List.of("-keystore", keystore.toString(), "-storepass:env", "STORE_PASSWORD"));
    var keytool = new ProcessBuilder(command);
    keytool.environment().put("STORE_PASSWORD", storePassword);
    Process process = keytool.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException("keytool can't make a certificate: " + output);
    }
    return output;
  }

  static String secret() {
    byte[] bytes = new byte[SECRET_BYTES];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
