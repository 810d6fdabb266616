/** Checks a share of a worker's outputs against the other CPU engine, and redoes the failures. */
package io.augstream.jobs.audit;
