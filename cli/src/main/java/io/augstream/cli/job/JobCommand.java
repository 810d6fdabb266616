package io.augstream.cli.job;

import io.augstream.cli.console.Subcommand;
import io.augstream.jobs.cluster.ClusterJob;
import java.io.IOException;

/** A command that runs a Flink job: in this process when called, or else on the user's cluster. */
public abstract class JobCommand extends Subcommand {
  /** Checks the options and creates missing topics. Loads no engine, since workers may differ. */
  public abstract ClusterJob forCluster() throws IOException;
}
