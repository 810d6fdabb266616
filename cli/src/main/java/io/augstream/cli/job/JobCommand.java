package io.augstream.cli.job;

import io.augstream.jobs.cluster.ClusterJob;
import java.io.IOException;
import java.util.concurrent.Callable;

/** A command that runs a Flink job: in this process when called, or else on the user's cluster. */
public interface JobCommand extends Callable<Integer> {
  /** Checks the options and creates missing topics. Loads no engine, since workers may differ. */
  ClusterJob forCluster() throws IOException;
}
