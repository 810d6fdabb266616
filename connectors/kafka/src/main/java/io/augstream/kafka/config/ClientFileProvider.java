package io.augstream.kafka.config;

import io.augstream.batch.FileErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigData;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.provider.ConfigProvider;

/**
 * Lets each Kafka client read the user's file for itself, wherever it is made. Flink copies a
 * client's settings into the job graph and stores that, so they hold only references to here.
 */
public final class ClientFileProvider implements ConfigProvider {
  private static final String NAME = "augstream";
  private static final String FILE = "file";

  private Map<String, String> settings = Map.of();

  /** The settings that make a client resolve each {@link #reference} from this file. */
  static Map<String, String> reading(Path file) {
    String prefix = AbstractConfig.CONFIG_PROVIDERS_CONFIG + "." + NAME;
    return Map.of(
        AbstractConfig.CONFIG_PROVIDERS_CONFIG,
        NAME,
        prefix + ".class",
        ClientFileProvider.class.getName(),
        prefix + ".param." + FILE,
        file.toAbsolutePath().toString());
  }

  static String reference(String property) {
    return "${" + NAME + ":" + property + "}";
  }

  @Override
  public void configure(Map<String, ?> parameters) {
    try {
      settings = ClientFile.read(Path.of(String.valueOf(parameters.get(FILE))));
    } catch (IOException e) {
      throw new ConfigException(
          "every worker reads --kafka-config at the same path: " + FileErrors.describe(e));
    }
  }

  @Override
  public ConfigData get(String path) {
    return new ConfigData(settings);
  }

  @Override
  public ConfigData get(String path, Set<String> keys) {
    return get(path);
  }

  @Override
  public void close() {}
}
