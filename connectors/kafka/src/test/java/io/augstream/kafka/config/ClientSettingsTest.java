package io.augstream.kafka.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.kafka.Topic;
import io.augstream.kafka.flink.Delivery;
import io.augstream.kafka.flink.KafkaConnectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.util.InstantiationUtil;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.security.JaasContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a user's file of client properties does, and what it can't do. */
class ClientSettingsTest {
  private static final String LOGIN =
      "security.protocol=SASL_SSL\nsasl.mechanism=SCRAM-SHA-512\nsasl.username=me\nsasl.password=hunter2\n";
  private static final Topic TOPIC =
      new Topic("t", "id", 1, 500_000, false, Long.MAX_VALUE, Long.MAX_VALUE);

  @TempDir Path folder;
  private final List<String> notices = new ArrayList<>();

  private ClientSettings configured(String text) throws IOException {
    return ClientSettings.configured(
        null, Files.writeString(folder.resolve("a:b}.properties"), text), notices::add);
  }

  private static ProducerConfig producer(ClientSettings cluster) {
    return new ProducerConfig(cluster.producer(List.of(TOPIC), Duration.ofMinutes(1)));
  }

  private static Object password(ClientSettings cluster) {
    var context = JaasContext.loadClientContext(producer(cluster).values());
    return context.configurationEntries().get(0).getOptions().get("password");
  }

  @Test
  void clientsGetTheSecretButNothingThatFlinkStoresHoldsIt() throws IOException {
    ClientSettings cluster = configured(LOGIN + "plugin.token=hunter2");

    assertThat(password(cluster)).isEqualTo("hunter2");
    assertThat(producer(cluster).originals()).containsEntry("plugin.token", "hunter2");
    for (Object stored :
        List.of(
            cluster,
            KafkaConnectors.source(cluster, TOPIC, "group", Map.of(), true),
            KafkaConnectors.sink(cluster, List.of(TOPIC), Delivery.EXACTLY_ONCE, "prefix"))) {
      assertThat(new String(InstantiationUtil.serializeObject(stored), UTF_8))
          .contains("sasl.jaas.config")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void fileAsPeopleSaveItReadsLikeACleanOne() throws IOException {
    ClientSettings clean = configured(LOGIN);
    ClientSettings messy =
        configured("\uFEFF" + LOGIN.replace("=", " = ").replace("\n", " \r\n\r\n# note\r\n"));

    assertThat(messy).isEqualTo(clean);
    assertThat(password(messy)).isEqualTo("hunter2");
    assertThat(notices).isEmpty();
  }

  @Test
  void anyPrintablePasswordArrivesWhole() throws IOException {
    var random = new Random(1);
    String letters = "\"\\${}:;=#!/*' aé0";
    for (int i = 0; i < 50; i++) {
      var password = new StringBuilder("x");
      random.ints(8, 0, letters.length()).forEach(at -> password.append(letters.charAt(at)));
      String text = password.append('x').toString();

      assertThat(password(configured(LOGIN.replace("hunter2", text.replace("\\", "\\\\")))))
          .isEqualTo(text);
    }
  }

  @Test
  void filesOwnProvidersWork() throws IOException {
    Path secrets = Files.writeString(folder.resolve("secrets"), "word=hunter3");

    ClientSettings cluster =
        configured(
            LOGIN.replace("hunter2", "${file:" + secrets + ":word}")
                + "config.providers=file\n"
                + "config.providers.file.class=org.apache.kafka.common.config.provider.FileConfigProvider");

    assertThat(password(cluster)).isEqualTo("hunter3");
  }

  @Test
  void tuningIsTakenAndWhatWouldLoseRecordsIsIgnoredAloud() throws IOException {
    ClientSettings cluster =
        configured(
            """
            bootstrap.servers=127.0.0.1:1
            compression.type=lz4
            request.timeout.ms=90000
            batch.size=9000000
            buffer.memory=1000
            acks=0
            isolation.level=read_uncommitted
            auto.offset.reset=earliest
            max.request.size=10
            lingre.ms=1
            """);

    assertThat(cluster.bootstrap()).isEqualTo("127.0.0.1:1");
    assertThat(new HashMap<String, Object>(producer(cluster).values()))
        .containsEntry("compression.type", "lz4")
        .containsEntry("delivery.timeout.ms", 90_005)
        .containsEntry("acks", "-1")
        .containsEntry("batch.size", 500_000)
        .containsEntry("buffer.memory", 500_000L)
        .containsEntry("max.request.size", 500_000);
    assertThat(new ConsumerConfig(cluster.consumer()).getString("isolation.level"))
        .isEqualTo("read_committed");
    assertThat(notices)
        .extracting(notice -> notice.split(" ", 3)[1])
        .containsExactly("acks", "isolation.level", "lingre.ms", "max.request.size");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          security.protocol=SASL_SSL~sasl.password=hunter2~sasl.password=hunter2 | sasl.password is given twice
          security.protocol=SASL_SSL~sasl.password=~hunter2                      | entry 2 is not NAME=VALUE
          security.protocol=SASL_SSL~sasl.jaas.config=M required~password=hunter2 | entry 3 is not NAME=VALUE
          security.protocol=SASL_SSL~sasl.jaas.config=M required password=a hunter2; | sasl.jaas.config must be
          security.protocol=SASL_SSL~sasl.password=hunter2                       | need each other
          sasl.mechanism=PLAIN~sasl.username=me~sasl.password=hunter2            | without security.protocol
          security.protocol=SSL~ssl.ca.location=hunter2                          | does not name a file
          security.protocol=TLS                                                  | security.protocol
          linger.ms=soon                                                         | linger.ms
          max.in.flight.requests.per.connection=9                                | max.in.flight
          """)
  void mistakeIsNamedAndNoSecretIs(String lines, String words) {
    assertThatThrownBy(() -> configured(lines.replace('~', '\n')))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll("a:b}.properties", words)
        .satisfies(
            failure -> assertThat(ExceptionUtils.getStackTrace(failure)).doesNotContain("hunter2"));
  }
}
