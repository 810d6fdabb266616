package io.augstream.kafka.broker;

import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.provider.ConfigProvider;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.AlterConfigPolicy;

/**
 * Keeps clients from changing an {@link EmbeddedBroker}'s own settings, which can name classes to
 * run, files to read, login modules and more ports to listen on.
 */
public final class BrokerConfigGuard implements AlterConfigPolicy {
  /**
   * Starts a broker whose threads can load no config provider. Kafka runs the providers that a
   * proposed setting names before it asks any policy or authorizer, and quotes what they read in
   * its refusal. It exempts that path from {@code org.apache.kafka.automatic.config.providers}.
   */
  static <T> T withoutConfigProviders(Callable<T> start) throws Exception {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    // Kafka loads classes by name through this, and new threads inherit it.
    thread.setContextClassLoader(
        new ClassLoader(usual) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> found = super.loadClass(name, resolve);
            if (ConfigProvider.class.isAssignableFrom(found)) {
              throw new ClassNotFoundException(name);
            }
            return found;
          }
        });
    try {
      return start.call();
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  @Override
  public void validate(RequestMetadata request) {
    ConfigResource.Type type = request.resource().type();
    if (type != ConfigResource.Type.TOPIC && type != ConfigResource.Type.GROUP) {
      throw new PolicyViolationException(
          "augstream's broker lets clients change the settings of topics and groups only");
    }
  }

  @Override
  public void configure(Map<String, ?> settings) {}

  @Override
  public void close() {}
}
