package io.augstream.kafka.config;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads a user's file of Kafka client properties. A mistake can put a secret anywhere in such a
 * file, so no message from here quotes a value, or a name that may be part of one.
 */
public final class ClientFile {
  /** Every property of Kafka's Java clients. */
  static final Map<String, ConfigDef.ConfigKey> KNOWN =
      Stream.of(
              AdminClientConfig.configDef(), ConsumerConfig.configDef(), ProducerConfig.configDef())
          .flatMap(client -> client.configKeys().values().stream())
          .collect(Collectors.toUnmodifiableMap(key -> key.name, key -> key, (one, same) -> one));

  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9]*([._-][A-Za-z0-9]+)+");

  private ClientFile() {}

  /** The file's properties under the Java client's names, with its own variables filled in. */
  static Map<String, String> read(Path file) throws IOException {
    try {
      Map<String, String> settings = resolved(parsed(Files.readString(file)));
      translateLogin(settings);
      translateCertificates(settings);
      checkProtocol(settings);
      checkLogin(settings);
      return settings;
    } catch (CharacterCodingException e) {
      throw new IOException(file + " is not UTF-8 text", e);
    } catch (IllegalArgumentException | KafkaException e) {
      throw new IOException(file + ": " + e.getMessage());
    }
  }

  private static Map<String, String> parsed(String text) throws IOException {
    Map<String, String> settings = new TreeMap<>();
    new Properties() {

      @Override
      public synchronized @Nullable Object put(Object key, Object value) {
        String name = key.toString();
        String setting = value.toString().strip();
        if (!KNOWN.containsKey(name) && (!NAME.matcher(name).matches() || setting.isEmpty())) {
          throw new IllegalArgumentException(
              "entry %s is not NAME=VALUE with a property's name (to go on in the next line, end a line with \\)"
                  .formatted(settings.size() + 1));
        }
        if (settings.put(name, setting) != null) {
          throw new IllegalArgumentException(name + " is given twice");
        }
        return null;
      }
    }.load(new StringReader(text.replaceFirst("^\uFEFF", "")));
    return settings;
  }

  /** Applies the file's {@code config.providers}, such as Kafka's for environment variables. */
  private static Map<String, String> resolved(Map<String, String> written) {
    Map<String, String> settings =
        new TreeMap<>(new AbstractConfig(new ConfigDef(), written, false).originalsStrings());
    settings.keySet().removeIf(name -> name.startsWith(AbstractConfig.CONFIG_PROVIDERS_CONFIG));
    return settings;
  }

  /** Takes librdkafka's names too, so that one file serves the Python client as well. */
  private static void translateLogin(Map<String, String> settings) {
    Optional.ofNullable(settings.remove("sasl.mechanisms"))
        .ifPresent(
            mechanism ->
                derive(settings, SaslConfigs.SASL_MECHANISM, mechanism, "sasl.mechanisms"));
    String user = settings.remove("sasl.username");
    String password = settings.remove("sasl.password");
    if (user == null && password == null) {
      return;
    }
    String mechanism = settings.getOrDefault(SaslConfigs.SASL_MECHANISM, "");
    if (user == null || password == null || !mechanism.matches("PLAIN|SCRAM-.*")) {
      throw new IllegalArgumentException(
          "sasl.username and sasl.password need each other, and a sasl.mechanism of PLAIN,"
              + " SCRAM-SHA-256 or SCRAM-SHA-512");
    }
    derive(
        settings, SaslConfigs.SASL_JAAS_CONFIG, login(mechanism, user, password), "sasl.username");
  }

  /** The value of {@code sasl.jaas.config} for a user with a password. */
  public static String login(String mechanism, String user, String password) {
    return "org.apache.kafka.common.security.%s required username=%s password=%s;"
        .formatted(
            mechanism.equals("PLAIN") ? "plain.PlainLoginModule" : "scram.ScramLoginModule",
            quoted(user),
            quoted(password));
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private static void translateCertificates(Map<String, String> settings) throws IOException {
    translatePem(settings, "ssl.ca.location", "ssl.truststore", "certificates");
    translatePem(settings, "ssl.certificate.location", "ssl.keystore", "certificate.chain");
    translatePem(settings, "ssl.key.location", "ssl.keystore", "key");
  }

  private static void translatePem(
      Map<String, String> settings, String name, String store, String part) throws IOException {
    String location = settings.remove(name);
    if (location != null) {
      if (!Files.isRegularFile(Path.of(location))) {
        throw new IllegalArgumentException(name + " does not name a file");
      }
      derive(settings, store + "." + part, Files.readString(Path.of(location)), name);
      derive(settings, store + ".type", "PEM", name);
    }
  }

  private static void derive(Map<String, String> settings, String name, String value, String from) {
    String earlier = settings.put(name, value);
    if (earlier != null && !earlier.equals(value)) {
      throw new IllegalArgumentException(from + " contradicts " + name + ": keep one of them");
    }
  }

  /** Kafka would ignore the credentials, and send everything in the clear. */
  private static void checkProtocol(Map<String, String> settings) {
    if (!settings.containsKey(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG)
        && settings.keySet().stream().anyMatch(name -> name.matches("(ssl|sasl)\\..*"))) {
      throw new IllegalArgumentException(
          "its ssl and sasl properties have no effect without security.protocol, such as SASL_SSL");
    }
  }

  /** Kafka's own complaint quotes the word at which it stumbled, which may be the password. */
  private static void checkLogin(Map<String, String> settings) {
    String login = settings.get(SaslConfigs.SASL_JAAS_CONFIG);
    try {
      if (login != null) {
        JaasContext.loadClientContext(Map.of(SaslConfigs.SASL_JAAS_CONFIG, new Password(login)));
      }
    } catch (RuntimeException quotesTheSecret) {
      throw new IllegalArgumentException(
          "sasl.jaas.config must be one allowed login module, as in MODULE required"
              + " username=\"NAME\" password=\"SECRET\";");
    }
  }
}
