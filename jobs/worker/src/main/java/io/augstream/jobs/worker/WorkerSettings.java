package io.augstream.jobs.worker;

import io.augstream.sample.Limits;
import java.io.Serializable;

/**
 * What all of a host's workers have in common.
 *
 * @param auditRate the share of outputs that is checked on the other CPU engine
 */
public record WorkerSettings(String engine, Limits limits, double auditRate)
    implements Serializable {}
