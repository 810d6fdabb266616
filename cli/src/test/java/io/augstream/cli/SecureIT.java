package io.augstream.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.benchmarks.bench.Result;
import io.augstream.cli.console.ExitStatus;
import io.augstream.kafka.broker.EmbeddedBroker;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The commands against a real broker that needs SCRAM over TLS. */
@Timeout(180)
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
class SecureIT extends FileCommandFixture {
  @TempDir static Path shared;
  private static EmbeddedBroker broker;
  private static Path config;
  private static String password;

  @BeforeAll
  static void start() throws IOException {
    config = shared.resolve("client.properties");
    broker = EmbeddedBroker.startSecure(0, shared, config);
    password = Files.readString(config).replaceFirst("(?s).*sasl.password=", "").strip();
    assertThat(password).hasSize(32);
  }

  @AfterAll
  static void stop() {
    broker.close();
  }

  @Test
  void serviceWorksAndShowsThePasswordNowhere() throws IOException, InterruptedException {
    Path pipeline = pipeline("steps: [random_resized_crop: {size: 16}]");
    var seen = new StringBuilder();
    seen.append(
        succeed("ingest", photos(6), "--topic", "in", "--partitions", 2, "--kafka-config", config));

    try (var job =
        RunningCommand.start(
            at("log"),
            true,
            "run",
            pipeline,
            "--from",
            "in",
            "--to",
            "out",
            "--exactly-once",
            "--state",
            at("state"),
            "--kafka-config",
            config)) {
      String metrics = job.await("metrics are at (http\\S+)\\s");
      while (!succeed("dump", "out", at("dumped"), "--kafka-config", config).contains("wrote 6 ")) {
        assertThat(job.process().isAlive()).as(job.output()).isTrue();
        Thread.sleep(500);
      }
      seen.append(get(metrics));
      assertThat(job.stop()).isZero();
      seen.append(job.output());
    }
    contents("state").values().forEach(file -> seen.append(new String(file.array(), ISO_8859_1)));
    succeed("apply", pipeline, at("in"), at("applied"));

    assertThat(contents("dumped")).hasSize(6).isEqualTo(contents("applied"));
    assertThat(contents("state").keySet()).anyMatch(name -> name.endsWith("_metadata"));
    assertThat(seen.indexOf(password)).isNegative();
    assertThat(seen).contains("sasl.jaas.config = [hidden]", "augstream_images_total");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(config)))
        .isEqualTo("rw-------");
  }

  @Test
  void wrongPassword() throws IOException {
    assertRefused(Files.readString(config).replace(password, password + "0"), "refused the login");
  }

  @Test
  void untrustedCertificate() throws IOException {
    assertRefused(
        Files.readString(config).replaceFirst("ssl.ca.location.*", ""), "trusts its certificate");
  }

  @Test
  void certificateOfAnotherHost() throws IOException {
    assertRefused(Files.readString(config).replace("127.0.0.1:", "localhost:"), "localhost found");
  }

  @Test
  void plaintextToTls() throws IOException {
    assertRefused("bootstrap.servers=" + broker.cluster().bootstrap(), "speaks TLS");
  }

  @Test
  void tlsToPlaintext() throws IOException {
    try (var plain = EmbeddedBroker.start(0, at("plain"))) {
      assertRefused(
          Files.readString(config)
              .replace(broker.cluster().bootstrap(), plain.cluster().bootstrap()),
          "does not speak TLS");
    }
  }

  private void assertRefused(String properties, String words) throws IOException {
    Result result = run("dump", "out", at("dumped"), "--kafka-config", file("wrong", properties));

    assertThat(result.status()).isEqualTo(ExitStatus.FAILED);
    assertThat(result.err().lines())
        .singleElement()
        .asString()
        .contains(words)
        .doesNotContain(password);
  }

  private static String get(String address) throws IOException {
    try (var body = URI.create(address).toURL().openStream()) {
      return new String(body.readAllBytes(), ISO_8859_1);
    }
  }
}
