package io.augstream.drills.rig;

import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.config.ClientSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.jspecify.annotations.Nullable;

/** {@code augstream broker}, in a process of its own. */
public final class Broker implements AutoCloseable {
  /** The client id of the drills' own producers, which are never throttled. */
  public static final String DRILL_CLIENT = "drill";

  private static final double UNLIMITED = 1e12;

  private final String address;
  private final JvmProcess process;
  private final Admin admin;

  public Broker(Build build) throws IOException {
    String port = Integer.toString(Loopback.freePort());
    address = Loopback.HOST + ":" + port;
    process = build.command("broker", List.of("broker", "--port", port, "--data", "data"));
    admin = Admin.create(Map.of("bootstrap.servers", address));
  }

  public String address() {
    return address;
  }

  public JvmProcess process() {
    return process;
  }

  /** Waits for the broker to answer. */
  public Topics connect() throws Exception {
    Wait.until(
        "the broker answers",
        () -> {
          Topics.connect(new ClientSettings(address)).close();
          return true;
        });
    return Topics.connect(new ClientSettings(address));
  }

  /** Limits each of the jobs' producers, by Kafka's own quotas. */
  public void throttle(double bytesPerSecond) throws Exception {
    admin
        .alterClientQuotas(List.of(quota(DRILL_CLIENT, UNLIMITED), quota(null, bytesPerSecond)))
        .all()
        .get();
  }

  public void unthrottle() throws Exception {
    throttle(UNLIMITED);
  }

  private static ClientQuotaAlteration quota(@Nullable String client, double rate) {
    return new ClientQuotaAlteration(
        new ClientQuotaEntity(Collections.singletonMap(ClientQuotaEntity.CLIENT_ID, client)),
        List.of(new ClientQuotaAlteration.Op("producer_byte_rate", rate)));
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    process.close();
  }
}
