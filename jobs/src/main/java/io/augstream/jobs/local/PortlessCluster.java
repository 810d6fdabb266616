package io.augstream.jobs.local;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.blob.BlobServer;
import org.apache.flink.runtime.dispatcher.DispatcherGateway;
import org.apache.flink.runtime.dispatcher.SessionDispatcherFactory;
import org.apache.flink.runtime.dispatcher.runner.DefaultDispatcherRunnerFactory;
import org.apache.flink.runtime.entrypoint.component.DefaultDispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.entrypoint.component.DispatcherResourceManagerComponent;
import org.apache.flink.runtime.entrypoint.component.DispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.heartbeat.HeartbeatServices;
import org.apache.flink.runtime.metrics.MetricRegistry;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.resourcemanager.StandaloneResourceManagerFactory;
import org.apache.flink.runtime.rest.RestEndpointFactory;
import org.apache.flink.runtime.rest.handler.RestHandlerConfiguration;
import org.apache.flink.runtime.rest.handler.RestHandlerSpecification;
import org.apache.flink.runtime.rpc.FatalErrorHandler;
import org.apache.flink.runtime.security.token.DelegationTokenManager;
import org.apache.flink.runtime.webmonitor.WebMonitorEndpoint;
import org.apache.flink.runtime.webmonitor.retriever.MetricQueryServiceRetriever;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandler;

/**
 * A Flink cluster in this process that listens on no port once it has started. With one TaskManager
 * its calls, metrics and records stay in memory. That leaves the REST endpoint, which runs any job
 * that it is sent, and the blob server. No setting turns either off, and neither is needed.
 */
final class PortlessCluster extends MiniCluster {
  PortlessCluster(Configuration configuration, int slots) {
    super(
        new MiniClusterConfiguration.Builder()
            .setConfiguration(configuration)
            .setNumTaskManagers(1)
            .setNumSlotsPerTaskManager(slots)
            .build());
  }

  @Override
  protected Collection<? extends DispatcherResourceManagerComponent>
      createDispatcherResourceManagerComponents(
          Configuration configuration,
          RpcServiceFactory rpc,
          BlobServer blobs,
          HeartbeatServices heartbeats,
          DelegationTokenManager tokens,
          MetricRegistry metrics,
          MetricQueryServiceRetriever metricQueries,
          FatalErrorHandler fatalErrors)
          throws Exception {
    // This ends only the listening. It still stores blobs, in a folder that the TaskManager reads.
    blobs.close();
    return super.createDispatcherResourceManagerComponents(
        configuration, rpc, blobs, heartbeats, tokens, metrics, metricQueries, fatalErrors);
  }

  @Override
  protected DispatcherResourceManagerComponentFactory
      createDispatcherResourceManagerComponentFactory() {
    return new DefaultDispatcherResourceManagerComponentFactory(
        DefaultDispatcherRunnerFactory.createSessionRunner(SessionDispatcherFactory.INSTANCE),
        StandaloneResourceManagerFactory.getInstance(),
        closedEndpoint());
  }

  /** Flink insists on binding an endpoint. This one has no routes, and closes once it is bound. */
  private static RestEndpointFactory<DispatcherGateway> closedEndpoint() {
    return (configuration, dispatcher, resources, blobs, executor, metrics, election, errors) -> {
      var rest = RestHandlerConfiguration.fromConfiguration(configuration);
      return new WebMonitorEndpoint<DispatcherGateway>(
          dispatcher,
          configuration,
          rest,
          resources,
          blobs,
          executor,
          metrics,
          election,
          RestEndpointFactory.createExecutionGraphCache(rest),
          errors) {
        @Override
        protected List<Tuple2<RestHandlerSpecification, ChannelInboundHandler>> initializeHandlers(
            CompletableFuture<String> address) {
          return new ArrayList<>(); // which Flink sorts
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The cluster awaits it when it closes.
        public void startInternal() {
          closeAsync();
        }
      };
    };
  }
}
